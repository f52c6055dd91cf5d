package io.stackgate.soak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.stackgate.project.settings.DataDirectory;
import io.stackgate.testing.BareRepository;
import io.stackgate.testing.GitHttpServer;
import io.stackgate.testing.PackagedService;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Service;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** One instance with a hosted project and two mirrored ones is killed again and again while all are written to. */
class KillSoak {
    private static final int KILLS = Integer.getInteger("kills", 100);
    private static final long SEED = Long.getLong("seed", 1);
    private static final int LONGEST_LIFE_MILLIS = 3000;

    private final Random random = new Random(SEED);
    private final BareRepository remote = BareRepository.create();
    private final BareRepository behindHttp = BareRepository.create();
    private final Writes hosted = new Writes("hosted");
    private final Writes local = new Writes("local");
    private final Writes http = new Writes("http");
    private final List<Writes> projects = List.of(hosted, local, http);

    @Test
    void noAcknowledgedWriteIsLostAndARestartNeedsNoHand() throws IOException {
        Writes.pushSources(remote.path().toString());
        Writes.pushSources(behindHttp.path().toString());
        // Git's own maintenance must not outlast its push, and run beside an audit.
        Programs.git(behindHttp.path(), "config", "gc.autoDetach", "false").succeeded();
        try (GitHttpServer server = new GitHttpServer();
                PackagedService service = Launcher.start(
                        server.mirroredAs("http", behindHttp),
                        "--stackgate.projects.local.remote=" + remote.path(),
                        "--stackgate.signing-key="
                                + Service.shared().bean(DataDirectory.class).resolve("signing-key"),
                        "--stackgate.maintenance-interval=100ms",
                        "--stackgate.poll-interval=1s")) {
            hosted.host(service);
            projects.forEach(project -> project.applyTemplates(service));
            Programs.Run second = Launcher.runOn(service.dataDirectory());
            assertThat(second.exitCode()).isNotZero();
            assertThat(second.output()).contains("Another instance is using");

            for (int kill = 1; kill <= KILLS; kill++) {
                writeUntilKilled(service);
                await().atMost(Duration.ofMinutes(2)).until(server::isIdle);
                audit(service.dataDirectory());
                System.out.printf("Kill %d of %d, seed %d. %s%n", kill, KILLS, SEED, projects);
                service.start();
            }

            for (Writes project : projects) {
                project.approveOpen(service);
                project.apply(service, "dev", "last", 1).committed();
            }
            service.close();
            audit(service.dataDirectory());
            assertThat(service.log()).doesNotContain("ERROR", "WARN");
        }
    }

    private void writeUntilKilled(PackagedService service) throws IOException {
        AtomicBoolean killed = new AtomicBoolean();
        Threads writers = new Threads();
        for (Writes project : projects) {
            List<Runnable> steps = List.of(
                    () -> project.apply(service, "dev", "one", 1).committed(),
                    () -> project.apply(service, "dev", "two", 1).committed(),
                    () -> project.apply(service, "dev", "wide", Writes.WIDE).committed(),
                    () -> {
                        project.approveOpen(service);
                        project.apply(service, "prod", "reviewed", 1).proposed();
                    });
            steps.forEach(step -> writers.start(() -> repeat(step, killed)));
        }
        // One kill in five comes while the instance may still be clearing up after the last.
        for (Writes project : random.nextInt(5) == 0 ? List.<Writes>of() : projects) {
            int before = project.count();
            await().atMost(Duration.ofMinutes(2)).until(() -> project.count() > before + 3 || writers.anyHasEnded());
        }
        LockSupport.parkNanos(
                Duration.ofMillis(random.nextInt(LONGEST_LIFE_MILLIS)).toNanos());
        killed.set(true);
        service.close();
        // A writer knows only that its request failed. The log has the cause.
        assertThat(service.log()).doesNotContain("ERROR");
        writers.join();
    }

    /** Goes on until a request is cut off, which nothing but the kill may do. */
    private static void repeat(Runnable step, AtomicBoolean killed) {
        try {
            while (true) {
                step.run();
            }
        } catch (UncheckedIOException cutOff) {
            assertThat(killed).as(cutOff.toString()).isTrue();
        }
    }

    private void audit(Path data) throws IOException {
        hosted.audit(new BareRepository(data.resolve("hosted/hosted.git")));
        local.audit(remote);
        http.audit(behindHttp);
        try (Stream<Path> mirrors = Files.list(data.resolve("mirrors"))) {
            assertThat(mirrors.filter(path -> path.toString().endsWith(".git")))
                    .hasSize(2)
                    .allSatisfy(Writes::fsck);
        }
    }
}
