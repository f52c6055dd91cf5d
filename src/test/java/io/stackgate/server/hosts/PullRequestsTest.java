package io.stackgate.server.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.outside.git.remote.Credentials;
import io.stackgate.outside.hosts.HostKind;
import io.stackgate.project.settings.HostSettings;
import io.stackgate.testing.Apps;
import io.stackgate.testing.BareRepository;
import io.stackgate.testing.Client;
import io.stackgate.testing.Documents;
import io.stackgate.testing.GitHttpServer;
import io.stackgate.testing.Gitea;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import io.stackgate.testing.Setup;
import io.stackgate.testing.Site;
import io.stackgate.testing.TestProject;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;

/** From a pull request to prod, on a real Git host that protects every branch. */
class PullRequestsTest {
    private static final String SECRET = "what-gitea-signs-with";

    private final BareRepository clone = BareRepository.create();
    private Client host;
    private String pushUrl;

    @Test
    void aPullRequestIsPreviewedMergedAndFollowedIntoProd() throws IOException, InterruptedException {
        Gitea gitea = Gitea.start();
        gitea.api()
                .post("user/repos", "{\"name\": \"previews\", \"default_branch\": \"main\"}")
                .is(201);
        host = gitea.api().below("repos/dev/previews/");
        String remote = gitea.url() + "/dev/previews.git";
        pushUrl = remote.replace("://", "://" + Gitea.USER + ":" + Gitea.PASSWORD + "@");
        clone.commit("main", Documents.project());
        push("main", Apps.plain("web", Apps.EVERYWHERE));
        for (String pattern : List.of("main", "gitopsctr/**", "stackgate/**")) {
            host.post(
                            "branch_protections",
                            "{\"rule_name\": \"%s\", \"enable_push\": %s}".formatted(pattern, !pattern.equals("main")))
                    .is(201);
        }
        String token = gitea.api()
                .post(
                        "users/dev/tokens",
                        "{\"name\": \"previews\", \"scopes\": [\"write:repository\", \"write:issue\", \"read:user\"]}")
                .is(201)
                .at("/sha1");
        TestProject shop = Service.shared()
                .mirrored(
                        clone,
                        new Setup(remote)
                                .login(Credentials.login(null, token))
                                .on(new HostSettings(HostKind.GITEA, null, null, null))
                                .timeout(Duration.ofSeconds(30))
                                .hookedBy(SECRET)
                                .build());
        Apps apps = new Apps(shop);
        Runnable hook = () -> shop.service()
                .as(null)
                .with("Authorization", SECRET)
                .post("/hooks/" + shop.name(), "{}")
                .is(202);
        apps.release("web", "").is(201);
        apps.deploy("dev", "app=web").committed();

        clone.set("refs/heads/feature", clone.head("main"));
        String broken = push("feature", Map.of("apps/web/web.yaml", "kind: ['@dev"));
        host.post("pulls", "{\"title\": \"More <b>replicas</b>\", \"base\": \"main\", \"head\": \"feature\"}")
                .is(201);
        gitea.api().post("orgs", "{\"username\": \"strangers\"}").is(201);
        host.post("forks", "{\"organization\": \"strangers\"}").is(202);
        host.post("pulls", "{\"title\": \"From a fork\", \"base\": \"main\", \"head\": \"strangers:feature\"}")
                .is(201);
        eventually(
                hook, () -> assertThat(comments(1)).singleElement().asString().contains("Faults in dev"));
        assertThat(statusOf(broken, "stackgate/preview")).containsExactly("failure");

        String mended = push("feature", Map.of("apps/web/web.yaml", Documents.deployment("web", "1", 4)));
        eventually(
                hook,
                () -> assertThat(comments(1))
                        .singleElement()
                        .asString()
                        .contains("replicas 1 to 4")
                        .doesNotContain("Faults"));
        assertThat(statusOf(mended, "stackgate/preview")).containsExactly("success");
        assertThat(comments(2)).isEmpty();

        eventually(
                () -> {},
                () -> host.post("pulls/1/merge", "{\"Do\": \"squash\"}").ok());
        String merged = apps.release("web", "").is(201).revision();
        apps.deploy("dev", "app=web").committed();
        Reply change = apps.deploy("prod", "app=web").proposed();
        assertThat(shop.api().get("changes/1/pull-requests").ok().each("/pullRequests", "/title"))
                .containsExactly("More <b>replicas</b>");
        assertThat(shop.service()
                        .as("viewer")
                        .with("Accept", "text/html")
                        .get("/projects/" + shop.name() + "/changes/1")
                        .text())
                .contains("More &lt;b&gt;replicas");
        assertThat(shop.approve("first", change).ok().at("/state")).isEqualTo("landed");
        assertThat(host.get("git/refs/heads/gitopsctr/desired/prod").ok().text())
                .contains(change.revision());
        eventually(
                () -> {},
                () -> assertThat(Stream.of("dev", "staging", "prod").map(name -> statusOf(merged, "stackgate/" + name)))
                        .containsExactly(List.of("success"), List.of(), List.of("success")));

        shop.in("dev").post("rollback?app=web&reason=slow").committed();
        eventually(() -> {}, () -> assertThat(statusOf(merged, "stackgate/dev")).containsExactly("failure"));
    }

    @Test
    void aHostWhoseApiIsDownHoldsUpNoWriteAndGetsItsStatusesLater() throws IOException {
        try (GitHttpServer git = new GitHttpServer();
                Site api = new Site()) {
            TestProject shop = Service.shared()
                    .mirrored(
                            clone,
                            new Setup(git.publish(clone))
                                    .login(GitHttpServer.LOGIN)
                                    .on(new HostSettings(HostKind.GITEA, URI.create(api.url()), "team/shop", null))
                                    .build())
                    .withShop();
            String statuses = "/repos/team/shop/statuses/" + clone.head("main");
            api.serve(statuses, 503, "down");
            shop.apply(Documents.plain("web", "blue")).committed();
            shop.approve(
                            "first",
                            shop.applyTo("prod", "", Documents.plain("web", "blue"))
                                    .proposed())
                    .ok();
            eventually(() -> {}, () -> assertThat(api.requests()).isNotEmpty());

            api.serve(statuses, 201, "{}");
            api.requests().clear();
            eventually(
                    shop.service().bean(CommitStatuses.class)::sendAll,
                    () -> assertThat(api.requests())
                            .filteredOn(request -> request.startsWith(statuses))
                            .hasSizeGreaterThanOrEqualTo(2));
        }
    }

    private String push(String branch, Map<String, String> files) {
        String commit = clone.commit(branch, files);
        Programs.git(clone.path(), "push", pushUrl, branch).succeeded();
        return commit;
    }

    private List<String> comments(int pullRequest) {
        return host.get("issues/" + pullRequest + "/comments").ok().each("", "/body");
    }

    private List<String> statusOf(String commit, String context) {
        return host.get("commits/" + commit + "/status")
                .ok()
                .json()
                .path("statuses")
                .valueStream()
                .filter(status -> status.get("context").stringValue().equals(context))
                .map(status -> status.get("status").stringValue())
                .toList();
    }

    private static void eventually(Runnable nudge, Runnable assertion) {
        Awaitility.await()
                .atMost(Duration.ofMinutes(1))
                .pollInterval(Duration.ofMillis(400))
                .untilAsserted(() -> {
                    nudge.run();
                    assertion.run();
                });
    }
}
