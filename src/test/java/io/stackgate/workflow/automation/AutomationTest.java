package io.stackgate.workflow.automation;

import static io.stackgate.testing.Documents.project;
import static io.stackgate.testing.ScriptedWorld.chain;
import static io.stackgate.testing.ScriptedWorld.thing;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.stackgate.outside.git.remote.Credentials;
import io.stackgate.project.Projects;
import io.stackgate.project.settings.EnvironmentSettings;
import io.stackgate.testing.Allowed;
import io.stackgate.testing.BareRepository;
import io.stackgate.testing.Client;
import io.stackgate.testing.MovableClock;
import io.stackgate.testing.ScriptedWorld;
import io.stackgate.testing.Service;
import io.stackgate.testing.Setup;
import io.stackgate.testing.TestProject;
import io.stackgate.workflow.run.LeaseKeeper;
import io.stackgate.workflow.run.Run;
import io.stackgate.workflow.run.RunSummary;
import io.stackgate.workflow.run.Runs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AutomationTest {
    private static Service service;
    private ScriptedWorld world;

    @BeforeAll
    static void startService() {
        service = Service.withUsers();
    }

    @AfterAll
    static void stopService() {
        service.close();
    }

    @BeforeEach
    void makeWorld(@TempDir Path folder) throws IOException {
        world = ScriptedWorld.in(folder);
    }

    @Test
    void anEnvironmentConvergesByItselfAndIsVerifiedAgainAndAgain() throws IOException {
        EnvironmentSettings settings = world.settings(Duration.ofMinutes(1), true, Duration.ofSeconds(1));
        BareRepository remote = BareRepository.create();
        remote.commit("main", project());
        TestProject shop = service.mirrored(
                remote,
                Allowed.NOTHING.in("dev", settings).forRemote(remote.path().toString()));

        shop.apply(thing("one")).committed();

        letItFlyUntil(shop, () -> shop.state("dev", "one").equals("CLEAN"));
        world.remove("one");
        letItFlyUntil(shop, () -> shop.status("dev", "one").hasNonNull("lastOutcome"));
        assertThat(world.journal())
                .as("drift is reported, not repaired unasked")
                .containsExactly("one");
    }

    @Test
    void aWorkerWithARunnersCredentialDeliversAndTheMainInstanceDoesTheRest() throws IOException {
        TestProject main = service.hosted().withShop();
        main.apply(chain()).committed();
        TestProject worker = worker(
                main.git(),
                service.url() + "/git/" + main.name() + ".git",
                Credentials.login("runner", Client.tokenOf("runner")));
        worker.apply(thing("other")).refused(409, "worker");

        for (String result : List.of("waiting", "clean")) {
            worker.run("dev", "converge", result);
            service.bean(ProjectPoller.class).poll(main.project());
        }
        assertThat(world.journal()).containsExactly("db", "app", "cron");

        main.in("dev")
                .delete("stacks/s?uid=" + main.in("dev").get("stacks/s").at("/metadata/uid"))
                .committed();
        worker.run("dev", "converge");
        service.bean(ProjectPoller.class).poll(main.project());

        assertThat(world.journal()).endsWith("-cron", "-app", "-db");
        main.in("dev").get("stacks/s").refused(404);
    }

    @Test
    void aReceiptThatCameWhileNothingRanIsTakenUp() {
        TestProject before = service.mirrored().withShop();
        before.apply(chain()).committed();
        String remote = before.git().path().toString();
        worker(before.git(), remote, Credentials.NONE).run("dev", "converge", "waiting");

        try (Service restarted = Service.withUsers()) {
            TestProject after = restarted.mirrored(before.git(), Allowed.NOTHING.forRemote(remote));
            assertThat(after.state("dev", "s/app")).isEqualTo("WAIT");
            restarted.bean(ProjectPoller.class).poll(after.project());
            restarted.bean(ProjectPoller.class).poll(after.project());
            assertThat(after.state("dev", "s/app")).isEqualTo("READY");
        }
    }

    @Test
    void repositoryCodeBesideAGatedEnvironmentIsWarnedOf() {
        service.mirrored(
                BareRepository.create(),
                new Setup(null).allowing(world.allowed()).distrustingCode().build());
        service.hosted().withShop();

        assertThat(service.bean(DriverStartupCheck.class).warnings().get(0))
                .contains("Terraform runs", "/prod", "worker", "trust-repository-code");
    }

    @Test
    void repositoryCodeRunsOnlyWhereNoGatedEnvironmentIsWritten() {
        BareRepository git = BareRepository.create();
        Setup setup = new Setup(git.path().toString()).allowing(world.allowed()).distrustingCode();
        try (Service alone = Service.withUsers("--stackgate.demo=false")) {
            TestProject shop = alone.mirrored(git, setup.build()).withShop();
            shop.apply(thing("one")).committed();
            for (String request : List.of("converge", "plan", "verify")) {
                assertThat(shop.run("dev", request, "failed").at("/units/0/reason"))
                        .contains(shop.name() + "/prod", "trust-repository-code");
            }
            assertThat(shop.git().branches("gitopsctr/observed/")).isEmpty();

            alone.bean(Projects.class).configure(shop.name(), setup.asWorker().build());
            shop.run("dev", "converge", "clean");

            alone.hosted().withShop();
            shop.run("dev", "verify", "failed");
        }
    }

    @Test
    void whatFailedIsTriedAgainEverLessOften() throws IOException {
        TestProject shop = Service.shared().mirrored(world.allowed()).withShop();
        shop.apply(thing("one")).committed();
        world.put("one.fail");
        Runs runs = shop.service().bean(Runs.class);
        MovableClock clock = new MovableClock();
        ConvergeScheduler autopilot = new ConvergeScheduler(
                shop.service().bean(Projects.class), runs, shop.service().bean(LeaseKeeper.class), clock, clock);

        List<Integer> attempts = Stream.of(0, 1, 11, 11, 21)
                .map(secondsSinceTheLast -> {
                    runs.list(shop.project(), "dev", 1)
                            .forEach(last -> clock.advance(Duration.between(
                                    clock.instant(), last.endedAt().plusSeconds(secondsSinceTheLast))));
                    autopilot.check(shop.project(), "dev", world.settings(Duration.ofMinutes(1), true, null));
                    List<RunSummary> all = runs.list(shop.project(), "dev", 10);
                    runs.await(shop.project(), "dev", all.get(0).id(), Duration.ofMinutes(1));
                    return all.size();
                })
                .toList();

        assertThat(attempts).containsExactly(1, 1, 2, 2, 3);
    }

    @Test
    void aConvergeThatCouldNotBeStartedIsStillDue() throws IOException {
        TestProject shop = Service.shared().mirrored(world.allowed()).withShop();
        shop.apply(thing("one")).committed();
        Runs runs = shop.service().bean(Runs.class);
        MovableClock clock = new MovableClock();
        ConvergeScheduler autopilot = new ConvergeScheduler(
                shop.service().bean(Projects.class), runs, shop.service().bean(LeaseKeeper.class), clock, clock);
        EnvironmentSettings settings = world.settings(Duration.ofMinutes(1), true, null);

        Path away = Files.move(shop.git().path(), shop.git().path().resolveSibling("away"));
        autopilot.check(shop.project(), "dev", settings);
        Files.move(away, shop.git().path());
        assertThat(runs.list(shop.project(), "dev", 1)).isEmpty();
        clock.advance(Duration.ofMinutes(1));
        autopilot.check(shop.project(), "dev", settings);

        assertThat(runs.list(shop.project(), "dev", 2))
                .map(run -> runs.await(shop.project(), "dev", run.id(), Duration.ofMinutes(1))
                        .result())
                .containsExactly(Run.Result.CLEAN);
    }

    private TestProject worker(BareRepository git, String remote, Credentials credentials) {
        return Service.shared()
                .mirrored(
                        git,
                        new Setup(remote)
                                .login(credentials)
                                .timeout(Duration.ofSeconds(30))
                                .allowing(world.allowed())
                                .asWorker()
                                .build());
    }

    private static void letItFlyUntil(TestProject project, BooleanSupplier reached) {
        await().atMost(Duration.ofMinutes(1)).until(() -> {
            service.bean(ConvergeScheduler.class).check(project.project());
            return reached.getAsBoolean();
        });
    }
}
