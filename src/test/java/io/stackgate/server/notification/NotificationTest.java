package io.stackgate.server.notification;

import static io.stackgate.testing.Documents.plain;
import static io.stackgate.testing.ScriptedWorld.thing;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.WebhookVerificationException;
import io.stackgate.testing.Allowed;
import io.stackgate.testing.Client;
import io.stackgate.testing.Documents;
import io.stackgate.testing.Inbox;
import io.stackgate.testing.Released;
import io.stackgate.testing.Reply;
import io.stackgate.testing.ScriptedWorld;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import io.stackgate.workflow.run.Run;
import io.stackgate.workflow.run.RunRequest;
import io.stackgate.workflow.run.Runs;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Requests to one receiver go out in order, so a test sees that nothing was sent by what comes next. */
class NotificationTest {
    private static final String HOSTILE = "<!channel> <https://evil.example|here> & *bold* \"quoted\" é🚀\nsecond line";

    private final Inbox inbox = new Inbox();

    @AfterEach
    void stop() {
        inbox.close();
    }

    @Test
    void aChangeIsToldOfAsSignedCloudEventsFromProposalToLanding() throws Exception {
        String newer = Inbox.secret("the key that is to replace the first one");
        TestProject shop = shop(Allowed.NOTHING, "secrets=" + Inbox.SECRET + "," + newer);
        shop.commit(Documents.policy("prod", "{approvals: [{required: 2}]}"));
        shop.apply(plain("web", "blue")).committed();
        shop.applyTo("prod", "&dryRun=true", plain("other", "blue")).ok();

        Reply proposal = propose(shop, "web", "&message=" + Client.escape(HOSTILE));
        propose(shop, "web", "");
        shop.approve("first", proposal).ok();
        shop.approve("second", proposal).ok();

        Inbox.Letter proposed = inbox.next("change.proposed");
        assertThat(proposed.header("Content-Type")).startsWith("application/cloudevents+json");
        assertThat(proposed.at("/specversion")).isEqualTo("1.0");
        assertThat(proposed.at("/id")).isEqualTo(proposed.header("webhook-id"));
        assertThat(proposed.at("/data/environment")).isEqualTo("prod");
        assertThat(proposed.at("/data/revision")).isEqualTo(proposal.revision());
        assertThat(proposed.at("/data/message")).isEqualTo(HOSTILE);
        assertThat(pageOf(proposed).text()).contains(proposed.at("/data/title"));
        new Webhook(Inbox.SECRET).verify(proposed.body(), proposed.headers());
        new Webhook(newer).verify(proposed.body(), proposed.headers());
        assertThatThrownBy(() -> new Webhook(newer).verify(proposed.body().replace("prod", "test"), proposed.headers()))
                .isInstanceOf(WebhookVerificationException.class);
        Inbox.Letter landed = inbox.next("change.landed");
        Released.assertFormOf("change-event.json", landed.json());
        assertThat(landed.at("/data/landedRevision")).isEqualTo(shop.desired("prod"));
        assertThat(landed.json().at("/data/approvers")).hasToString("[\"first\",\"second\"]");
        assertThat(landed.at("/id")).isNotEqualTo(proposed.at("/id"));
    }

    @Test
    void everyOtherTurnOfAChangeIsToldToo() throws InterruptedException {
        TestProject shop = shop(Allowed.NOTHING, "events=change.re*,change.withdrawn,change.bypassed");
        propose(shop, "web", "");
        shop.commit("blue/more.yaml", Documents.configMap("more"));
        Reply refreshed = propose(shop, "web", "");
        shop.api().as("first").post("changes/1/reject?comment=not+today").ok();
        propose(shop, "web", "");
        shop.api().post("changes/2/withdraw?comment=mistaken").ok();
        Reply merged = propose(shop, "web", "");
        shop.git().set("refs/heads/gitopsctr/desired/prod", merged.revision());
        shop.poll();

        assertThat(inbox.next("change.refreshed").at("/data/revision")).isEqualTo(refreshed.revision());
        Inbox.Letter rejected = inbox.next("change.rejected");
        assertThat(rejected.at("/data/actor")).isEqualTo("first");
        assertThat(rejected.at("/data/comment")).isEqualTo("not today");
        assertThat(inbox.next("change.withdrawn").at("/data/comment")).isEqualTo("mistaken");
        assertThat(inbox.next("change.bypassed").at("/data/change")).isEqualTo("3");
    }

    @Test
    void whatUsersWriteStaysTextInSlack() throws InterruptedException {
        TestProject shop = shop(Allowed.NOTHING, "format=slack", "secrets=");

        propose(shop, "web", "&message=" + Client.escape(HOSTILE + "&".repeat(3000)));

        Inbox.Letter message = inbox.next();
        assertThat(message.at("/text"))
                .startsWith("[" + shop.name() + "/prod] Change 1 is proposed: ")
                .doesNotContain("channel");
        assertThat(message.at("/blocks/1/text/type")).isEqualTo("plain_text");
        assertThat(message.at("/blocks/1/text/text"))
                .startsWith("Submitted by author: &lt;!channel&gt; &lt;https://evil.example|here&gt; &amp; *bold*")
                .hasSizeLessThanOrEqualTo(3000);
        assertThat(message.body()).doesNotContain("<");
        assertThat(message.header("webhook-signature")).isEmpty();
    }

    @Test
    void aFailureAndNewDriftAreToldOncePerRun(@TempDir Path folder) throws Exception {
        ScriptedWorld world = ScriptedWorld.in(folder);
        TestProject shop = shop(world.allowed());
        shop.apply(thing("one"), thing("two")).committed();
        shop.run("dev", "converge", "clean");
        world.remove("one");
        world.remove("two");
        shop.run("dev", "verify", "drifted");
        shop.run("dev", "verify", "drifted");
        world.put("one.fail");
        Reply run = shop.run("dev", "converge", "failed");

        Inbox.Letter drift = inbox.next("drift.detected");
        assertThat(drift.json().at("/data/units").findValuesAsString("address")).containsExactly("one", "two");
        Inbox.Letter failure = inbox.next("run.failed");
        Released.assertFormOf("run-event.json", failure.json());
        assertThat(failure.at("/data/run")).isEqualTo(run.at("/id"));
        assertThat(failure.at("/data/unitCount")).isEqualTo("1");
        assertThat(failure.body()).contains("quota exceeded").doesNotContain(ScriptedWorld.SECRET);
        assertThat(pageOf(failure).text()).contains("quota exceeded");
    }

    @Test
    void theServicesOwnRetriesAreNoNewsUntilTheUnitChanges(@TempDir Path folder) throws Exception {
        ScriptedWorld world = ScriptedWorld.in(folder);
        TestProject shop = shop(world.allowed());
        shop.apply(thing("one")).committed();
        world.put("one.fail");

        String first = convergeUnasked(shop);
        convergeUnasked(shop);
        shop.apply(Documents.terraform("one", "{name: one, size: 2}")).committed();
        String afterTheChange = convergeUnasked(shop);

        assertThat(inbox.next("run.failed").at("/data/run")).isEqualTo(first);
        assertThat(inbox.next("run.failed").at("/data/run")).isEqualTo(afterTheChange);
    }

    @Test
    void twoReplicasTellOfEachEventOnce(@TempDir Path folder) throws Exception {
        ScriptedWorld world = ScriptedWorld.in(folder);
        TestProject one = shop(world.allowed());
        try (Service replica = Service.shared().replica()) {
            TestProject other = one.on(replica);
            Reply proposal = propose(one, "web", "");
            inbox.next("change.proposed");
            propose(other, "web", "");
            CompletableFuture<Reply> there = CompletableFuture.supplyAsync(() -> other.approve("second", proposal));
            one.approve("first", proposal);
            there.join();
            inbox.next("change.landed");

            Reply merged = propose(other, "more", "");
            inbox.next("change.proposed");
            one.git().set("refs/heads/gitopsctr/desired/prod", merged.revision());
            Stream.of(one, other).parallel().forEach(TestProject::poll);
            inbox.next("change.bypassed");

            one.apply(thing("one")).committed();
            one.run("dev", "converge", "clean");
            world.remove("one");
            one.run("dev", "verify", "drifted");
            other.run("dev", "verify", "drifted");
            inbox.next("drift.detected");

            world.put("one.fail");
            String first = convergeUnasked(one);
            convergeUnasked(other);
            assertThat(inbox.next("run.failed").at("/data/run")).isEqualTo(first);

            // Each replica has an order of its own, so each ends with something to tell.
            for (TestProject shop : List.of(one, other)) {
                String last =
                        propose(shop, shop.equals(one) ? "here" : "there", "").at("/change");
                assertThat(inbox.next("change.proposed").at("/data/change")).isEqualTo(last);
            }
        }
    }

    @Test
    void aFailureIsToldAlthoughItsRunIsCancelled(@TempDir Path folder) throws Exception {
        ScriptedWorld world = ScriptedWorld.in(folder);
        TestProject shop = shop(world.allowed());
        shop.apply(thing("one"), thing("two")).committed();
        world.put("one.fail");
        world.put("two.hang");

        String run = "runs/" + shop.in("dev").post("converge").at("/id");
        await().atMost(Duration.ofMinutes(1))
                .until(() -> shop.in("dev").get(run).each("/units", "/outcome").contains("failed"));
        assertThat(shop.in("dev").post(run + "/cancel").ok().at("/result")).isEqualTo("cancelled");

        assertThat(inbox.next("run.failed").json().at("/data/units").findValuesAsString("address"))
                .containsExactly("one");
    }

    @Test
    void aReceiverThatHangsHoldsUpNeitherWritesNorOtherReceivers() throws InterruptedException {
        try (Inbox stuck = new Inbox()) {
            stuck.hold();
            TestProject shop = Inbox.telling(Allowed.NOTHING, Map.of("a", stuck.settings(), "b", inbox.settings()))
                    .withShop();

            Reply proposal = propose(shop, "web", "");
            stuck.next("change.proposed");
            assertThat(shop.approve("first", proposal).at("/state")).isEqualTo("landed");
            inbox.next("change.proposed");
            inbox.next("change.landed");

            assertThat(stuck.unread()).isEmpty();
            stuck.release();
            stuck.next("change.landed");
        }
    }

    private TestProject shop(Allowed allowed, String... settings) {
        return Inbox.telling(allowed, Map.of("hook", inbox.settings(settings))).withShop();
    }

    private static Reply propose(TestProject shop, String unit, String options) {
        return shop.applyTo("prod", options, plain(unit, "blue")).proposed();
    }

    private static Reply pageOf(Inbox.Letter event) {
        return Service.shared()
                .as("viewer")
                .get(event.at("/source") + "/" + event.at("/subject"))
                .ok();
    }

    private static String convergeUnasked(TestProject shop) {
        Runs runs = shop.service().bean(Runs.class);
        String id = runs.start(shop.project(), "dev", RunRequest.automatic(RunRequest.Type.CONVERGE))
                .id();
        assertThat(runs.await(shop.project(), "dev", id, Duration.ofMinutes(1)).result())
                .isEqualTo(Run.Result.FAILED);
        return id;
    }
}
