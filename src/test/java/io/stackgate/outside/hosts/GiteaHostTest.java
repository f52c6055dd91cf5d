package io.stackgate.outside.hosts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.tree.Revision;
import io.stackgate.outside.hosts.GitHost.PullRequest;
import io.stackgate.testing.Client;
import io.stackgate.testing.Gitea;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Scratch;
import io.stackgate.testing.StandInHost.Source;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The contract on a real Gitea, with a token that has only the scopes that a refusal names. */
class GiteaHostTest extends GitHostContract {
    private static final AtomicInteger NAMES = new AtomicInteger();
    private static final String OTHER = "visitor";

    private static Gitea gitea;
    private static String token;

    private final String name = "shop" + NAMES.incrementAndGet();
    private Client repo;

    @BeforeAll
    static void start() throws IOException, InterruptedException {
        gitea = Gitea.start();
        token = tokenWith("write:repository", "write:issue", "read:user");
        gitea.api().post("admin/users", """
                {"username": "%s", "email": "visitor@example.test", "password": "%s", "must_change_password": false}
                """.formatted(OTHER, Gitea.PASSWORD)).is(201);
    }

    @BeforeEach
    void createRepository() {
        gitea.api()
                .post("user/repos", "{\"name\": \"" + name + "\", \"auto_init\": true, \"default_branch\": \"main\"}")
                .is(201);
        repo = gitea.api().below("repos/" + repository() + "/");
    }

    @Override
    GitHost host(String repository, String with) {
        return HostKind.GITEA.open(
                HostKind.GITEA.apiOf(URI.create(gitea.url() + "/" + repository)), repository, () -> with);
    }

    @Override
    String repository() {
        return Gitea.USER + "/" + name;
    }

    @Override
    String token() {
        return token;
    }

    @Override
    Opened open(String title, Source source) {
        String branch = "topic" + NAMES.incrementAndGet();
        String owner = source == Source.BRANCH ? Gitea.USER : OTHER;
        if (source != Source.BRANCH) {
            repo.with("Sudo", OTHER).post("forks", "{}").is(202);
        }
        String from = "repos/" + owner + "/" + name;
        String head = gitea.api()
                .post(from + "/contents/" + branch, "{\"content\": \"eA==\", \"new_branch\": \"" + branch + "\"}")
                .is(201)
                .at("/commit/sha");
        Reply opened = repo.post(
                        "pulls",
                        Nodes.object()
                                .put("title", title)
                                .put("base", "main")
                                .put("head", source == Source.BRANCH ? branch : owner + ":" + branch)
                                .toString())
                .is(201);
        return new Opened(opened.json().path("number").asInt(), new Revision(head));
    }

    @Override
    void close(Opened pull) {
        repo.send("PATCH", "pulls/" + pull.number(), "{\"state\": \"closed\"}".getBytes(UTF_8))
                .is(201);
    }

    @Override
    Revision merge(Opened pull) {
        await().atMost(Duration.ofMinutes(1))
                .pollInterval(Duration.ofMillis(500))
                .until(() -> repo.post(
                                        "pulls/" + pull.number() + "/merge",
                                        "{\"Do\": \"squash\", \"delete_branch_after_merge\": true}")
                                .status()
                        == 200);
        return new Revision(repo.get("pulls/" + pull.number()).ok().at("/merge_commit_sha"));
    }

    @Override
    void addComment(Opened pull, String text, boolean asTheService) {
        repo.with("Sudo", asTheService ? Gitea.USER : OTHER)
                .post(
                        "issues/" + pull.number() + "/comments",
                        Nodes.object().put("body", text).toString())
                .is(201);
    }

    @Override
    List<String> comments(Opened pull) {
        return repo.get("issues/" + pull.number() + "/comments").ok().each("", "/body");
    }

    @Override
    List<JsonNode> statuses(Revision commit) {
        return repo.get("commits/" + commit + "/status")
                .ok()
                .json()
                .path("statuses")
                .valueStream()
                .toList();
    }

    /** Gitea closes the open pull requests of a fork that is deleted, so only a merged one outlasts it. */
    @Test
    void aDeletedForkIsStillAFork() {
        Revision merge = merge(open("Orphaned", Source.FORK));
        gitea.api().delete("repos/" + OTHER + "/" + name).is(204);

        assertThat(host().pullRequestsOf(merge))
                .extracting(PullRequest::title, PullRequest::fromAFork)
                .containsExactly(tuple("Orphaned", true));
    }

    @Test
    void aPullRequestThatAReaderHasPushedCountsAsAForks() {
        Path clone = Scratch.folder("clone");
        String url =
                gitea.url().replace("://", "://" + OTHER + ":" + Gitea.PASSWORD + "@") + "/" + repository() + ".git";
        Programs.git(clone, "clone", url, ".").succeeded();
        Programs.git(clone, "commit", "--allow-empty", "--message=From a reader")
                .succeeded();
        Programs.git(clone, "push", "origin", "HEAD:refs/for/main/topic").succeeded();

        assertThat(host().openPullRequests())
                .extracting(PullRequest::title, PullRequest::fromAFork)
                .containsExactly(tuple("From a reader", true));
    }

    @Test
    void readsEveryPageOfPullRequests() {
        Opened first = open("First", Source.BRANCH);
        for (int i = 0; i < 50; i++) {
            repo.post(
                            "branches",
                            "{\"new_branch_name\": \"copy" + i + "\", \"old_ref_name\": \"" + first.head() + "\"}")
                    .is(201);
            repo.post("pulls", "{\"title\": \"Copy\", \"base\": \"main\", \"head\": \"copy" + i + "\"}")
                    .is(201);
        }

        assertThat(host().openPullRequests()).hasSize(51);
    }

    @Test
    void namesAScopeThatTheTokenLacks() {
        GitHost host = host(repository(), tokenWith("read:repository"));

        assertThatThrownBy(() -> host.comment(1, MARKER))
                .hasMessageContainingAll("403", "may not do this", "read:user");
    }

    private static String tokenWith(String... scopes) {
        JsonNode body = Nodes.object()
                .put("name", "token" + NAMES.incrementAndGet())
                .set("scopes", Nodes.strings(List.of(scopes)));
        return gitea.api()
                .post("users/" + Gitea.USER + "/tokens", body.toString())
                .is(201)
                .at("/sha1");
    }
}
