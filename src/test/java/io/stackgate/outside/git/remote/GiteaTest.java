package io.stackgate.outside.git.remote;

import static io.stackgate.testing.Documents.SERVICE;
import static io.stackgate.testing.Documents.project;
import static io.stackgate.testing.Documents.stack;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.stackgate.outside.process.Program;
import io.stackgate.testing.BareRepository;
import io.stackgate.testing.Client;
import io.stackgate.testing.Gitea;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import io.stackgate.testing.Setup;
import io.stackgate.testing.TestProject;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class GiteaTest {
    private static final String SECRET = "what-gitea-signs-with";

    @Test
    void aGitHostTakesWritesAndItsWebhookTellsOfItsOwnMergeOfACandidate() throws IOException, InterruptedException {
        Gitea gitea = Gitea.start();
        gitea.api()
                .post("user/repos", "{\"name\": \"shop\", \"private\": true, \"default_branch\": \"main\"}")
                .is(201);
        Client host = gitea.api().below("repos/dev/shop/");
        String remote = gitea.url() + "/dev/shop.git";
        BareRepository sources = BareRepository.create();
        sources.commit("main", project());
        Programs.git(
                        sources.path(),
                        "push",
                        remote.replace("://", "://" + Gitea.USER + ":" + Gitea.PASSWORD + "@"),
                        "main")
                .succeeded();
        Credentials login = Credentials.login(Gitea.USER, Gitea.PASSWORD);
        TestProject shop = Service.shared()
                .mirrored(
                        sources,
                        new Setup(remote)
                                .login(login)
                                .timeout(Duration.ofSeconds(30))
                                .hookedBy(SECRET)
                                .build());
        host.post("hooks", """
                {"type": "gitea", "active": true, "events": ["push"], "branch_filter": "gitopsctr/desired/prod",
                 "config": {"url": "%s/hooks/%s", "content_type": "json", "secret": "%s"}}
                """.formatted(Service.shared().url(), shop.name(), SECRET))
                .is(201);

        Reply approved = shop.applyTo("prod", "", SERVICE, stack("web", "blue")).proposed();
        shop.approve("first", approved).ok();
        assertThat(host.get("git/refs/heads/gitopsctr/desired/prod").ok().text())
                .contains(approved.revision());

        Reply merged = shop.applyTo("prod", "", stack("web", "green")).proposed();
        host.post(
                        "pulls",
                        "{\"title\": \"Green\", \"base\": \"gitopsctr/desired/prod\", \"head\": \"" + merged.at("/ref")
                                + "\"}")
                .is(201);
        await().atMost(Duration.ofMinutes(1))
                .pollInterval(Duration.ofMillis(500))
                .until(() -> host.post("pulls/1/merge", "{\"Do\": \"squash\"}").status() == 200);

        // Nothing but the webhook makes the mirror look. A container cannot call this machine's loopback address.
        if (Program.find("gitea").isEmpty()) {
            shop.project().latest();
        }
        await().atMost(Duration.ofMinutes(1))
                .until(() -> !shop.change(merged).at("/state").equals("open"));
        assertThat(shop.change(merged).at("/state")).isEqualTo("bypassed");
        shop.applyTo("prod", "", stack("web", "green")).unchanged();
    }
}
