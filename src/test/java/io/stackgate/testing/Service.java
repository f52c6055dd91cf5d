package io.stackgate.testing;

import io.stackgate.StackgateApplication;
import io.stackgate.outside.git.remote.Credentials;
import io.stackgate.project.Projects;
import io.stackgate.project.settings.DataDirectory;
import io.stackgate.project.settings.ProjectSettings;
import java.lang.annotation.Annotation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ApplicationListener;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;

/** The whole service in this process, on a free loopback port. Most tests share one, each with a project of its own. */
public final class Service implements AutoCloseable {
    /** Each user's roles. */
    private static final Map<String, String> USERS = Map.ofEntries(
            Map.entry("admin", "admin"),
            Map.entry("author", "submitter"),
            Map.entry("both", "submitter,reviewer"),
            Map.entry("first", "reviewer"),
            Map.entry("second", "reviewer"),
            Map.entry("runner", "runner"),
            Map.entry("viewer", "viewer"),
            Map.entry("stranger", "admin:elsewhere"),
            Map.entry("dev-only", "submitter:*/dev,runner:*/dev"),
            Map.entry("shop-team", "submitter:*/*/shop,runner:*/*/shop"),
            Map.entry("shop-reviewer", "reviewer:*/*/shop"));

    private static final AtomicInteger PROJECTS = new AtomicInteger();
    private static Service shared;

    private final ConfigurableApplicationContext context;

    private Service(ConfigurableApplicationContext context) {
        this.context = context;
    }

    public static synchronized Service shared() {
        if (shared == null) {
            shared = withUsers("--stackgate.demo=false");
        }
        return shared;
    }

    /** The settings for the users above; "first" is in the group sre, and "second" in payments. */
    public static List<String> userSettings() {
        List<String> settings = new ArrayList<>(
                List.of("--stackgate.users.first.groups=sre", "--stackgate.users.second.groups=payments"));
        USERS.forEach((user, roles) -> settings.addAll(List.of(
                "--stackgate.users." + user + ".token=" + Client.tokenOf(user),
                "--stackgate.users." + user + ".roles=" + roles)));
        return settings;
    }

    public static Service withUsers(String... settings) {
        return start(
                Scratch.folder("data"),
                Stream.concat(userSettings().stream(), Stream.of(settings)).toArray(String[]::new));
    }

    /** Background work is left to the tests, which call it when they want it. */
    public static Service start(Path data, String... settings) {
        Stream<String> common = Stream.of(
                "--server.port=0",
                "--stackgate.data-dir=" + data,
                "--logging.level.io.stackgate.http.RequestLog=warn",
                "--spring.main.log-startup-info=false");
        SpringApplication application = new SpringApplication(StackgateApplication.class);
        application.setDefaultProperties(Map.of(
                "stackgate.poll-interval",
                "1d",
                "stackgate.converge-check-interval",
                "1d",
                "stackgate.maintenance-interval",
                "1d"));
        application.addInitializers((GenericApplicationContext context) ->
                context.registerBean(MovableClock.class, bean -> bean.setPrimary(true)));
        return new Service(
                application.run(Stream.concat(common, Stream.of(settings)).toArray(String[]::new)));
    }

    public static ProjectSettings mirrorOf(String remote, Credentials credentials, String... templateRepositories) {
        return new Setup(remote)
                .login(credentials)
                .templatesFrom(templateRepositories)
                .build();
    }

    /** Hears the service's own events from now on. */
    public void listen(Consumer<Object> listener) {
        context.addApplicationListener(ApplicationListener.forPayload(listener));
    }

    public <T> T bean(Class<T> type) {
        return context.getBean(type);
    }

    public Collection<Object> beansWith(Class<? extends Annotation> annotation) {
        return context.getBeansWithAnnotation(annotation).values();
    }

    /** Whoever moves the clock of the shared service resets it. */
    public MovableClock clock() {
        return bean(MovableClock.class);
    }

    /** A second instance with the same signing key, and a data directory of its own. */
    public Service replica() {
        return withUsers(
                "--stackgate.demo=false",
                "--stackgate.signing-key=" + bean(DataDirectory.class).resolve("signing-key"));
    }

    public String url() {
        return "http://127.0.0.1:" + context.getEnvironment().getProperty("local.server.port");
    }

    public Client as(String user) {
        return new Client(url(), Client.tokenOf(user), Map.of());
    }

    /** A new project that mirrors a new local repository. */
    public TestProject mirrored(String... templateRepositories) {
        BareRepository remote = BareRepository.create();
        return mirrored(remote, mirrorOf(remote.path().toString(), Credentials.NONE, templateRepositories));
    }

    public TestProject mirrored(BareRepository remote, ProjectSettings settings) {
        String name = "project" + PROJECTS.incrementAndGet();
        bean(Projects.class).configure(name, settings);
        return new TestProject(this, name, remote);
    }

    /** A new mirrored project whose Units this service may reconcile. */
    public TestProject mirrored(Allowed allowed) {
        BareRepository remote = BareRepository.create();
        return mirrored(remote, allowed.forRemote(remote.path().toString()));
    }

    public TestProject hosted(Allowed allowed) {
        String name = "project" + PROJECTS.incrementAndGet();
        bean(Projects.class).configure(name, allowed.forRemote(null));
        return hosted(name);
    }

    public TestProject hosted() {
        String name = "project" + PROJECTS.incrementAndGet();
        as("admin").put("/api/v1/projects/" + name, "").is(201);
        return hosted(name);
    }

    /** A hosted project that exists already. */
    public TestProject hosted(String name) {
        return new TestProject(
                this, name, new BareRepository(bean(DataDirectory.class).resolve("hosted/" + name + ".git")));
    }

    @Override
    public void close() {
        context.close();
    }
}
