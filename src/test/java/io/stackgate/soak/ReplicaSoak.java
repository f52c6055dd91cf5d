package io.stackgate.soak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.stackgate.project.settings.DataDirectory;
import io.stackgate.testing.BareRepository;
import io.stackgate.testing.GitHttpServer;
import io.stackgate.testing.PackagedService;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Scratch;
import io.stackgate.testing.Service;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.util.FileSystemUtils;

/** Three instances and someone with Git race for the same branches. */
class ReplicaSoak {
    private static final int ROUNDS = Integer.getInteger("rounds", 100);
    private static final String DEV = "gitopsctr/desired/dev";
    private static final String PROD = "gitopsctr/desired/prod";
    private static final Map<String, BareRepository> REMOTES =
            Map.of("local", BareRepository.create(), "http", BareRepository.create());
    private static final List<PackagedService> REPLICAS = new ArrayList<>();
    private static GitHttpServer server;

    @BeforeAll
    static void start() throws IOException {
        server = new GitHttpServer();
        for (BareRepository remote : REMOTES.values()) {
            // Git's own maintenance may run beside the service's, but must not outlast the race.
            Programs.git(remote.path(), "config", "gc.autoDetach", "false").succeeded();
            Writes.pushSources(remote.path().toString());
        }
        String[] settings = {
            "--stackgate.signing-key="
                    + Service.shared().bean(DataDirectory.class).resolve("signing-key"),
            "--stackgate.maintenance-interval=200ms",
            "--stackgate.poll-interval=2s",
            "--stackgate.projects.local.remote=" + REMOTES.get("local").path(),
            "--stackgate.projects.local.max-age=1d"
        };
        List<String> overHttp = server.mirroredAs("http", REMOTES.get("http"));
        for (int i = 0; i < 3; i++) {
            REPLICAS.add(Launcher.start(overHttp, settings));
        }
    }

    @AfterAll
    static void stop() {
        REPLICAS.forEach(PackagedService::close);
        if (server != null) {
            server.close();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"local", "http"})
    void noUpdateIsLostAndNoChangeLandsTwice(String project) throws IOException {
        BareRepository remote = REMOTES.get(project);
        Writes writes = new Writes(project);
        writes.applyTemplates(replica(0));

        AtomicBoolean over = new AtomicBoolean();
        CompletableFuture<List<String>> outside = Threads.call(() -> pushNotes(remote, DEV, writes::count, over));
        CompletableFuture<List<String>> besideReviews =
                Threads.call(() -> pushNotes(remote, PROD, writes::landings, over));
        try {
            race(writes);
        } finally {
            over.set(true);
        }
        List<String> notes = outside.join();
        List<String> reviewedNotes = besideReviews.join();

        String changes = writes.on(replica(0))
                .with("Cache-Control", "no-cache")
                .get("changes")
                .ok()
                .text();
        for (PackagedService replica : REPLICAS) {
            replica.close();
            assertThat(replica.log()).doesNotContain("ERROR");
        }
        writes.audit(remote);
        assertThat(remote.files(PROD).keySet()).containsAll(reviewedNotes);
        assertThat(remote.files(DEV).keySet()).containsAll(notes);
        assertThat(remote.branches("gitopsctr/candidates/")).isEmpty();

        assertThat(FileSystemUtils.deleteRecursively(replica(0).dataDirectory()))
                .isTrue();
        for (PackagedService replica : REPLICAS) {
            replica.start();
        }
        assertThat(writes.on(replica(0)).get("changes").ok().text()).isEqualTo(changes);
        System.out.printf("%s, %d pushes from outside%n", writes, notes.size() + reviewedNotes.size());
    }

    /** Each replica takes applies, which the next one reads, and proposals, which the other two approve at once. */
    private static void race(Writes writes) {
        Threads clients = new Threads();
        IntStream.range(0, REPLICAS.size()).forEach(i -> {
            clients.start(() -> IntStream.range(0, ROUNDS)
                    .forEach(round -> writes.readBack(
                            replica(i + 1),
                            unlessBusy(() -> writes.apply(
                                            replica(i), "dev", "replica" + i, round % 3 == 0 ? Writes.WIDE : 1))
                                    .committed())));
            clients.start(() -> IntStream.range(0, ROUNDS / 4).forEach(round -> {
                Reply proposal = unlessBusy(() -> writes.apply(replica(i), "prod", "replica" + i, 1))
                        .proposed();
                CompletableFuture<Reply> first =
                        Threads.call(() -> unlessBusy(() -> writes.approve(replica(i + 1), "first", proposal)));
                Reply second = unlessBusy(() -> writes.approve(replica(i + 2), "second", proposal));
                assertThat(Stream.of(first.join(), second)
                                .map(reply -> reply.status() == 200 ? "landed" : reply.at("/code")))
                        .as(() -> first.join().text() + second.text())
                        .contains("landed")
                        .isSubsetOf("landed", "change-closed");
            }));
        });
        clients.join();
    }

    /** An instance may give up after losing many races in a row. A client then tries again. */
    private static Reply unlessBusy(Supplier<Reply> request) {
        Reply reply = request.get();
        for (int again = 0; again < 3 && reply.status() == 503; again++) {
            System.out.println("Tried again: " + reply.at("/detail"));
            reply = request.get();
        }
        return reply;
    }

    /** Returns the files whose pushes were accepted, of which there is at least one. */
    private static List<String> pushNotes(
            BareRepository remote, String branch, IntSupplier progress, AtomicBoolean over) {
        Path work = Scratch.folder("outside");
        Programs.git(
                        work,
                        "clone",
                        "--no-local",
                        "--single-branch",
                        "--branch=" + branch,
                        remote.path().toString(),
                        ".")
                .succeeded();
        List<String> notes = new ArrayList<>();
        while (!over.get() || notes.isEmpty()) {
            String note = "notes/" + notes.size();
            Scratch.write(work.resolve(note), note);
            Programs.git(work, "add", note).succeeded();
            Programs.git(work, "commit", "--allow-empty", "--message=Add a note")
                    .succeeded();
            boolean pushed = false;
            for (int attempt = 0; attempt < 10_000 && !pushed; attempt++) {
                pushed = Programs.run(
                                        work,
                                        "sh",
                                        "-c",
                                        "git -c user.name=outside -c user.email=outside@example.test pull --rebase && git push")
                                .exitCode()
                        == 0;
            }
            assertThat(pushed).as("the push of " + note).isTrue();
            notes.add(note);
            // Git on a path is quicker than any replica over HTTP, and without a pause would win nearly every race.
            int seen = progress.getAsInt();
            await().atMost(Duration.ofMinutes(5)).until(() -> over.get() || progress.getAsInt() > seen);
        }
        return notes;
    }

    private static PackagedService replica(int index) {
        return REPLICAS.get(index % REPLICAS.size());
    }
}
