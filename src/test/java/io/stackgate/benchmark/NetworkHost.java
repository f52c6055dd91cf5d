package io.stackgate.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stackgate.outside.process.Program;
import io.stackgate.testing.BareRepository;
import io.stackgate.testing.Client;
import io.stackgate.testing.Documents;
import io.stackgate.testing.GitHttpServer;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Scratch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.eclipse.jgit.internal.storage.file.ObjectDirectory;
import org.eclipse.jgit.lib.CommitBuilder;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.lib.PersonIdent;
import org.eclipse.jgit.revwalk.RevCommit;

/** Writes to Git's own HTTP server, which adds 100 ms to each request, beside {@code git commit} and {@code git push} to the same. */
final class NetworkHost {
    private static final int STACKS = 100;
    private static final int ROUNDS = 45;
    private static final int WARM_UP = 20;
    private static final int AT_ONCE = 16;
    private static final int ENVIRONMENTS = 100;
    private static final int COMMITS = 20_000;

    private NetworkHost() {}

    static Runnable prepare(Stage stage) {
        if (Program.find("git").isEmpty()) {
            return () -> System.out.println("git is not on PATH, so a network remote is not measured.");
        }
        GitHttpServer server = Uncheck.get(GitHttpServer::new);
        Map<String, String> files = Workload.files(STACKS);
        IntStream.range(0, ENVIRONMENTS)
                .forEach(i -> files.put(
                        Documents.environmentPath("site" + i), Documents.core("Environment", "site" + i, "{}")));
        BareRepository remote = BareRepository.create();
        remote.commit("main", files);
        String url = server.publish(remote);
        stage.set("projects.network.remote", url);
        stage.set("projects.network.credentials.password", GitHttpServer.PASSWORD);
        BareRepository old = stage.project("history", files);
        List<String> history = lengthen(old);
        stage.set("projects.hosted.max-age", "0s");
        return () -> {
            try (server) {
                compare(stage.client("network"), server, url);
            }
            hosted(stage);
            earlierCommit(stage, stage.client("history"), history);
        };
    }

    private static void compare(Client project, GitHttpServer server, String url) {
        project.post("environments/dev/apply?sourceRevision=main&" + Workload.everything())
                .committed();
        approve(
                project,
                project.post("environments/prod/apply?sourceRevision=main&" + Workload.everything())
                        .proposed());
        IntStream.range(0, AT_ONCE)
                .forEach(i -> project.post(
                                "environments/site" + i + "/apply?sourceRevision=main&file=" + Workload.TEMPLATE)
                        .committed());
        IntStream.range(0, 2 * STACKS)
                .forEach(i -> project.post("environments/dev/apply", Workload.change(0, STACKS, i))
                        .committed());
        Path work = Scratch.folder("work");
        String login = "http.extraHeader=Authorization: Basic "
                + Base64.getEncoder().encodeToString(("bot:" + GitHttpServer.PASSWORD).getBytes(UTF_8));
        Programs.git(work, "clone", "--quiet", "--config", login, "--branch=gitopsctr/desired/dev", url, ".")
                .succeeded();
        Programs.git(work, "switch", "--quiet", "--create", "by-hand").succeeded();
        server.delay(Duration.ofMillis(100));

        Map<String, Timings> ours = new LinkedHashMap<>();
        Stream.of("apply", "propose", "approve and land", "16 applies to 16 environments at once")
                .forEach(name -> ours.put(name, new Timings("over the network: " + name)));
        Timings floor = new Timings("git commit and git push");
        for (int round = 0; round < ROUNDS; round++) {
            String change = Workload.change(0, STACKS, round);
            String each = Workload.change(0, 1, round);
            Scratch.write(work.resolve("materialized/s00000/web/web.yaml"), change);
            floor.time(() -> {
                Programs.git(work, "commit", "--quiet", "--all", "--message=Change")
                        .succeeded();
                return Programs.git(work, "push", "--quiet", "origin", "by-hand")
                        .succeeded();
            });
            project.with("Cache-Control", "no-cache").get("environments/dev").ok();
            ours.get("apply")
                    .time(() -> project.post("environments/dev/apply", change))
                    .committed();
            Reply proposal = ours.get("propose")
                    .time(() -> project.post("environments/prod/apply", change))
                    .proposed();
            ours.get("approve and land").time(() -> approve(project, proposal));
            ours.get("16 applies to 16 environments at once")
                    .time(() -> IntStream.range(0, AT_ONCE)
                            .mapToObj(i -> CompletableFuture.supplyAsync(
                                    () -> project.post("environments/site" + i + "/apply", each)
                                            .committed(),
                                    task -> new Thread(task).start()))
                            .toList()
                            .stream()
                            .map(CompletableFuture::join)
                            .toList());
        }
        double git = floor.report(WARM_UP);
        ours.values().forEach(timings -> Timings.note("%.2f times git", timings.report(WARM_UP) / git));
    }

    private static Reply approve(Client project, Reply proposal) {
        return project.as("first")
                .post("changes/" + proposal.at("/change") + "/approve?revision=" + proposal.revision())
                .ok();
    }

    private static void hosted(Stage stage) {
        BareRepository sources = BareRepository.create();
        sources.commit("main", Workload.files(Benchmark.STACKS));
        Programs.git(
                        sources.path(),
                        "push",
                        "--quiet",
                        stage.anyone().as("admin").gitUrl("hosted"),
                        "main")
                .succeeded();
        Client project = stage.client("hosted");
        project.post("environments/dev/apply?sourceRevision=main&" + Workload.everything())
                .committed();
        Timings applies = new Timings("a hosted project: one changed Stack of 1,000");
        IntStream.range(0, 500)
                .forEach(i -> applies.time(
                                () -> project.post("environments/dev/apply", Workload.change(0, Benchmark.STACKS, i)))
                        .committed());
        applies.report(200);
    }

    /** Adds commits to main, and then a branch of 60 that has left it a while ago. Returns those, oldest first. */
    private static List<String> lengthen(BareRepository remote) {
        List<String> branch = new ArrayList<>();
        try (ObjectInserter inserter = ((ObjectDirectory) remote.jgit().getObjectDatabase()).newPackInserter()) {
            RevCommit first = remote.read("main");
            ObjectId main = first;
            ObjectId side = first;
            for (int i = 1; i <= COMMITS; i++) {
                main = commit(inserter, first, main, i, "On main");
                side = i < COMMITS - 600
                        ? main
                        : i % 10 == 0 ? commit(inserter, first, side, i, "On the branch") : side;
                if (i > COMMITS - 600 && i % 10 == 0) {
                    branch.add(side.name());
                }
            }
            inserter.flush();
            remote.set("refs/heads/main", main.name());
            remote.set("refs/heads/topic", side.name());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return branch;
    }

    private static ObjectId commit(
            ObjectInserter inserter, RevCommit first, ObjectId parent, int number, String message) throws IOException {
        CommitBuilder commit = new CommitBuilder();
        PersonIdent someone = new PersonIdent(
                "someone",
                "someone@example.test",
                Instant.ofEpochSecond((long) first.getCommitTime() + number),
                ZoneOffset.UTC);
        commit.setTreeId(first.getTree());
        commit.setParentId(parent);
        commit.setAuthor(someone);
        commit.setCommitter(someone);
        commit.setMessage(message);
        return inserter.insert(commit);
    }

    /** Each earlier commit is named once, so that no answer is remembered. */
    private static void earlierCommit(Stage stage, Client project, List<String> branch) {
        IntStream.range(0, ENVIRONMENTS)
                .forEach(i -> project.post(
                                "environments/site" + i + "/apply?sourceRevision=main", Documents.plain("web", "blue"))
                        .committed());
        Timings tip = new Timings("an apply from a branch's tip, among 20,000 commits");
        Timings earlier = new Timings("the same from an earlier commit of it");
        Duration[] cpu = {Duration.ZERO, Duration.ZERO};
        for (int i = 0; i < branch.size() - 1; i++) {
            for (int side = 0; side < 2; side++) {
                String request = "environments/site" + i + "/apply?sourceRevision="
                        + branch.get(side == 0 ? branch.size() - 1 : i);
                String unit = Documents.plain("unit" + side, "green");
                Duration before = stage.cpu();
                (side == 0 ? tip : earlier)
                        .time(() -> project.post(request, unit))
                        .committed();
                cpu[side] =
                        cpu[side].plus(i < WARM_UP ? Duration.ZERO : stage.cpu().minus(before));
            }
        }
        tip.report(WARM_UP);
        earlier.report(WARM_UP);
        Timings.note("%.2f times the tip's CPU", (double) cpu[1].toMillis() / cpu[0].toMillis());
    }
}
