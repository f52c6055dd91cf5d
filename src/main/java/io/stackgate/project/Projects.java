package io.stackgate.project;

import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.document.Digest;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.model.driver.Drivers;
import io.stackgate.model.resource.Name;
import io.stackgate.model.state.Catalog;
import io.stackgate.outside.git.AuthoritativeRepository;
import io.stackgate.outside.git.HostedRepository;
import io.stackgate.outside.git.SigningKey;
import io.stackgate.outside.git.remote.Mirror;
import io.stackgate.outside.git.remote.Remote;
import io.stackgate.outside.git.remote.RemoteUrl;
import io.stackgate.outside.process.SteadyClock;
import io.stackgate.project.roles.Caller;
import io.stackgate.project.roles.Role;
import io.stackgate.project.roles.Scope;
import io.stackgate.project.settings.BadSetting;
import io.stackgate.project.settings.DataDirectory;
import io.stackgate.project.settings.ProjectSettings;
import io.stackgate.project.settings.Settings;
import io.stackgate.project.settings.SigningKeys;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;

/** Every project of this service: the configured ones, and the hosted ones that admins have created. */
@Component
public final class Projects implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Projects.class);
    private static final Pattern NAME = Pattern.compile("[a-z0-9][a-z0-9-]{0,62}");
    private static final String HOSTED = "hosted";
    private static final Duration NETWORK_MAX_AGE = Duration.ofSeconds(10);

    private final DataDirectory data;
    private final Catalog catalog;
    private final SteadyClock clock;
    private final SigningKey key;
    private final Duration pollInterval;
    private final double phase = ThreadLocalRandom.current().nextDouble();
    private final ApplicationEventPublisher events;
    private volatile boolean closed;
    private final Map<String, Project> byName = new ConcurrentSkipListMap<>();

    public Projects(
            Settings settings,
            DataDirectory data,
            Drivers drivers,
            SteadyClock clock,
            ApplicationEventPublisher events,
            @Value("${stackgate.poll-interval:15s}") Duration pollInterval)
            throws IOException {
        this.pollInterval = pollInterval;
        this.events = events;
        this.data = data;
        this.catalog = drivers.catalog();
        this.clock = clock;
        this.key = SigningKeys.load(settings, data);
        settings.projects().forEach(this::configure);
        try (Stream<Path> folders = Files.list(Files.createDirectories(data.resolve(HOSTED)))) {
            folders.map(folder -> folder.getFileName().toString().replaceFirst("\\.git$", ""))
                    .filter(NAME.asMatchPredicate())
                    .forEach(name -> byName.computeIfAbsent(name, unused -> open(name, ProjectSettings.HOSTED)));
        }
    }

    /** The role is checked first, so that the reply does not tell a stranger which projects exist. */
    public Project get(String name, Caller caller) {
        caller.requireSomewhere(Role.VIEWER, Scope.of(name));
        Project project = byName.get(name);
        if (project == null) {
            throw Problem.notFound("There is no project " + Wording.quote(name) + ". "
                    + Wording.choices(
                            name, visibleTo(caller).stream().map(Project::name).toList()));
        }
        return project;
    }

    public boolean isVisible(String name, Caller caller) {
        return byName.containsKey(name) && caller.hasSomewhere(Role.VIEWER, Scope.of(name));
    }

    public String allowedSigners() {
        return key.allowedSigners();
    }

    /** For the service's own work. */
    public List<Project> all() {
        return List.copyOf(byName.values());
    }

    /** Starts a poll of each project. Those on a Git host get theirs one after the other within the interval, and each replica at another time. */
    public void spread(Consumer<Project> poll) {
        List<Project> all = all();
        for (int i = 0; i < all.size(); i++) {
            Project project = all.get(i);
            boolean remote = project.authority() instanceof Mirror mirror
                    && !mirror.url().isLocal();
            long delay = remote ? (long) (pollInterval.toMillis() * (i + phase) / all.size()) : 0;
            CompletableFuture.delayedExecutor(delay, TimeUnit.MILLISECONDS, Runnable::run)
                    .execute(() -> {
                        if (!closed) {
                            poll.accept(project);
                        }
                    });
        }
    }

    public List<Project> visibleTo(Caller caller) {
        return byName.values().stream()
                .filter(project -> caller.hasSomewhere(Role.VIEWER, project.scope()))
                .toList();
    }

    /** Creates an empty hosted project, and says whether it is new. */
    public synchronized boolean host(String name, Caller caller) {
        caller.require(Role.ADMIN, Scope.of(name));
        if (!NAME.matcher(name).matches()) {
            throw Problem.invalid("A project's name must be " + Name.DESCRIPTION + ".");
        }
        Project existing = byName.get(name);
        if (existing != null && existing.hosted().isEmpty()) {
            throw new Problem(ErrorCode.CONFLICT, "The project '" + name + "' mirrors a remote. Choose another name.");
        }
        byName.computeIfAbsent(name, unused -> open(name, ProjectSettings.HOSTED));
        return existing == null;
    }

    /** Adds a project as the operator has set it up. */
    public void configure(String name, ProjectSettings settings) {
        if (!name.matches("\\w[\\w.-]*")) {
            throw new BadSetting(
                    Settings.prefixOf(name),
                    "A project's name may have letters, digits, dots, dashes and underscores.");
        }
        try {
            byName.put(name, open(name, settings));
        } catch (Problem unusable) {
            throw new BadSetting(
                    Settings.prefixOf(name), "One of its repositories, or its host, is wrong. " + unusable.detail());
        }
    }

    private Project open(String name, ProjectSettings settings) {

        return new Project(
                name,
                authority(name, settings),
                settings,
                catalog,
                data.resolve("bundles/" + name),
                clock,
                this::announce);
    }

    private AuthoritativeRepository authority(String name, ProjectSettings settings) {
        if (settings.mirrored().isEmpty()) {
            return new HostedRepository(data.resolve(HOSTED + "/" + name + ".git"), key);
        }
        RemoteUrl url = RemoteUrl.parse(settings.mirrored().orElseThrow());
        // Named after its remote too, so that pointing the project elsewhere never shows what the old remote had.
        Path folder = data.resolve(
                "mirrors/" + name + "-" + Digest.of(url.toString()).hex().substring(0, 12) + ".git");
        Duration maxAge = requireNonNullElse(settings.maxAge(), url.isLocal() ? Duration.ZERO : NETWORK_MAX_AGE);
        return new Mirror(
                folder,
                Remote.at(url, settings.credentials(), settings.timeout()),
                maxAge,
                clock,
                key,
                contact -> announce(new RemoteCall(name, contact)));
    }

    /** What an event tells of has happened, and its request's reply must say so whatever a listener makes of it. */
    private void announce(Object event) {
        try {
            events.publishEvent(event);
        } catch (RuntimeException e) {
            LOG.error("A listener for {} failed", event.getClass().getSimpleName(), e);
        }
    }

    @Override
    public void close() {
        closed = true;
        byName.values().forEach(project -> project.authority().close());
    }
}
