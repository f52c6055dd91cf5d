package io.stackgate.benchmark;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.outside.process.Program;
import io.stackgate.testing.Apps;
import io.stackgate.testing.BareRepository;
import io.stackgate.testing.Client;
import io.stackgate.testing.Documents;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Scratch;
import io.stackgate.testing.StandInRegistry;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.awaitility.Awaitility;

/** 1,000 Apps in three environments with 10,000 Releases, beside a promotion as a script would make it. */
final class ManyApps {
    private static final int APPS = 1000;
    private static final int RELEASES = 10;
    private static final int PROMOTIONS = 120;
    private static final int WARM_UP = 60;
    private static final int AT_ONCE = 100;
    private static final List<String> ENVIRONMENTS = List.of("dev", "staging", "prod");

    private ManyApps() {}

    static Runnable prepare(Stage stage) {
        if (Stream.of("kustomize", "git")
                .anyMatch(program -> Program.find(program).isEmpty())) {
            return () -> System.out.println("kustomize or git is not on PATH, so Apps are not measured.");
        }
        StandInRegistry registry = new StandInRegistry();
        Map<String, String> files = new HashMap<>(Documents.project());
        files.put(
                Documents.environmentPath("prod"),
                Documents.core("Environment", "prod", "{promotion: {allowedSources: [staging]}}"));
        for (int i = 0; i < APPS; i++) {
            String name = Workload.name(i);
            files.putAll(Apps.file(
                    name,
                    "kustomize: {path: 'apps/{app}/{environment}'}\nimages: [{repository: '%s', follow: {tag: stable}}]\nenvironments: {dev: {auto: true}, staging: {}, prod: {}}"
                            .formatted(registry.repository(name))));
            files.put("apps/" + name + "/base/kustomization.yaml", "resources: [web.yaml]");
            files.put(
                    "apps/" + name + "/base/web.yaml",
                    Documents.deployment(name, "v0", 1)
                            .replace("registry.example.test/" + name, registry.repository(name)));
            ENVIRONMENTS.forEach(environment -> files.put(
                    "apps/" + name + "/" + environment + "/kustomization.yaml",
                    "{namespace: " + environment + ", resources: [../base]}"));
        }
        Map<String, String> byHand = new HashMap<>(files);
        byHand.replaceAll((path, text) -> text.replace("auto: true", "auto: false"));
        BareRepository remote = stage.project("apps", byHand);
        stage.set("projects.apps.registries[0].url", registry.setting().url());
        stage.set("projects.apps.webhook-secret", "benchmark");
        Path calls = Overlays.countedCalls(stage);
        return () -> {
            try (registry) {
                Client project = stage.client("apps");
                fill(project, registry);
                promote(project, remote);
                Timings page = new Timings("the project's page of Apps");
                Client browser = stage.browser();
                IntStream.range(0, 300)
                        .forEach(i -> page.time(() -> browser.get("/projects/apps?afterApp=" + Workload.name(i * 3)))
                                .ok());
                page.report(150);
                preview(project, remote);
                pollInVain(project, stage.anyone(), remote, files, registry, calls);
            }
        };
    }

    /** Each environment then has the last Release but one, and all but prod the last. */
    private static void fill(Client project, StandInRegistry registry) {
        Timings releases = new Timings("make a Release");
        for (int version = 1; version <= RELEASES; version++) {
            for (int i = 0; i < APPS; i++) {
                String name = Workload.name(i);
                String request = "apps/" + name + "/releases?image=" + registry.repository(name) + ":v" + version;
                registry.push(name, "v" + version, "build" + version);
                releases.time(() -> project.post(request)).is(201);
            }
            for (String environment : version == RELEASES
                    ? ENVIRONMENTS.subList(0, 2)
                    : version == RELEASES - 1 ? ENVIRONMENTS : List.<String>of()) {
                for (int first = 0; first < APPS; first += AT_ONCE) {
                    project.post(IntStream.range(first, first + AT_ONCE)
                                    .mapToObj(i -> "app=" + Workload.name(i))
                                    .collect(joining("&", "environments/" + environment + "/deploy?", "")))
                            .committed();
                }
            }
        }
        releases.report(APPS);
    }

    private static void promote(Client project, BareRepository remote) {
        Path copy = Scratch.folder("script").resolve("remote.git");
        Programs.git(
                        copy.getParent(),
                        "clone",
                        "--quiet",
                        "--mirror",
                        "--no-hardlinks",
                        remote.path().toString(),
                        copy.toString())
                .succeeded();
        Timings ours = new Timings("promote one App of 1,000");
        Timings theirs = new Timings("the same as a script");
        for (int i = 0; i < PROMOTIONS; i++) {
            String name = Workload.name(i);
            ours.time(() -> project.post("environments/prod/deploy?app=" + name))
                    .committed();
            if (i % 12 == 0) {
                theirs.time(() -> script(copy, name));
            }
        }
        Timings.note("%.2f times the script", ours.report(WARM_UP) / theirs.report(1));
    }

    /** Each is of another App, on a branch of its own, while main moves on. */
    private static void preview(Client project, BareRepository remote) {
        Timings previews = new Timings("preview one changed App of 1,000");
        for (int i = 0; i < 21; i++) {
            String base = "apps/" + Workload.name(APPS - 1 - i) + "/base/web.yaml";
            String main = remote.commit("main", Map.of("README.md", "Round " + i));
            remote.set(
                    "refs/heads/topic",
                    remote.commitOn(
                            List.of(main),
                            main,
                            Map.of(base, remote.show("main", base).replace("replicas: 1", "replicas: 3"))));
            Supplier<Reply> request =
                    () -> project.post("preview?revision=topic").ok();
            if (i == 0) {
                Timings.once("the first preview after a start, which reads every App", request);
            } else {
                assertThat(previews.time(request).each("/environments", "/name"))
                        .isEqualTo(ENVIRONMENTS);
            }
        }
        previews.report(0);
    }

    /** Shallow clones, as a careful script has them. */
    private static Programs.Run script(Path remote, String app) {
        Path work = Scratch.folder("work");
        Programs.git(work, "clone", "--quiet", "--depth=1", "--branch=main", "file://" + remote, "source")
                .succeeded();
        Programs.git(
                        work,
                        "clone",
                        "--quiet",
                        "--depth=1",
                        "--branch=gitopsctr/desired/prod",
                        "file://" + remote,
                        "desired")
                .succeeded();
        Scratch.write(
                work.resolve("desired/materialized/" + app + "/app/manifest.yaml"),
                Programs.run(work, "kustomize", "build", "source/apps/" + app + "/prod")
                        .succeeded()
                        .output());
        Programs.git(work.resolve("desired"), "commit", "--quiet", "--all", "--message=Promote")
                .succeeded();
        return Programs.git(work.resolve("desired"), "push", "--quiet").succeeded();
    }

    /** No App's followed tag exists, and dev has each one's newest Release. */
    private static void pollInVain(
            Client project,
            Client anyone,
            BareRepository remote,
            Map<String, String> following,
            StandInRegistry registry,
            Path calls) {
        remote.commit("main", following);
        Runnable poll = () -> {
            registry.requests().clear();
            anyone.with("Authorization", "benchmark").post("/hooks/apps", "{}").is(202);
            Awaitility.await()
                    .atMost(Duration.ofMinutes(5))
                    .pollInterval(Duration.ofMillis(20))
                    .until(() -> registry.requests().size() >= APPS);
        };
        project.post("environments/dev/deploy?dryRun=true&app=" + Workload.name(0))
                .ok();
        poll.run();
        poll.run();
        long before = calls.toFile().length();
        String desired = remote.head("gitopsctr/desired/dev");
        Timings.once("a poll of 1,000 followed images that finds nothing new", () -> {
            poll.run();
            return true;
        });
        assertThat(calls.toFile().length() - before).as("renders").isZero();
        assertThat(remote.head("gitopsctr/desired/dev")).isEqualTo(desired);
    }
}
