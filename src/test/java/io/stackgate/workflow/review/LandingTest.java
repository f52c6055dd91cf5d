package io.stackgate.workflow.review;

import static io.stackgate.testing.Documents.SERVICE;
import static io.stackgate.testing.Documents.deployment;
import static io.stackgate.testing.Documents.plain;
import static io.stackgate.testing.Documents.policy;
import static io.stackgate.testing.Documents.stack;
import static io.stackgate.testing.Documents.terraform;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.project.settings.DataDirectory;
import io.stackgate.testing.Pipelines;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What becomes of a Change when the desired branch moves, also by other hands. */
class LandingTest {
    private static final String PROD = "refs/heads/gitopsctr/desired/prod";

    private final TestProject shop = Service.shared().mirrored().withShop();

    @Test
    void unrelatedPromotionsLandOnTheNewHeadWithTheirApprovals() {
        shop.commit(policy("prod", "{approvals: [{required: 2}]}"));
        shop.apply(plain("one", "blue")).committed();
        Reply one = shop.promote("dev", "prod", "", plain("one", "blue")).proposed();
        shop.apply(plain("two", "green")).committed();
        Reply two = shop.promote("dev", "prod", "", plain("two", "green")).proposed();
        shop.approve("first", two).ok();
        Stream.of("first", "second").forEach(user -> shop.approve(user, one).ok());

        Reply landed = shop.approve("second", two).ok();

        assertThat(landed.at("/landedRevision")).isEqualTo(shop.desired("prod")).isNotEqualTo(two.revision());
        assertThat(shop.git().parents(shop.desired("prod"))).containsExactly(one.revision());
        assertThat(shop.git().files(shop.desired("prod")))
                .containsAllEntriesOf(shop.git().files(two.revision()))
                .containsKey("units/one.yaml");
        assertThat(shop.in("prod").get("history").each("/items/0/approvedBy", ""))
                .containsExactly("first", "second");
    }

    @Test
    void aChangeToWhatItTouchesMakesItStaleAndAnApprovalOfAnotherStepLapses() {
        land(SERVICE, stack("one", "blue"));
        shop.commit("red/web.yaml", deployment("web", "3.0", 1));
        land(SERVICE);
        Reply red = shop.applyTo("prod", "", stack("one", "red")).proposed();
        Reply green = shop.applyTo("prod", "", stack("one", "green")).proposed();
        shop.commit(policy("prod", "{approvals: [{required: 2}]}"));
        shop.approve("first", green).ok();
        Stream.of("first", "second").forEach(user -> shop.approve(user, red).ok());

        assertThat(shop.change(green).at("/state")).isEqualTo("stale");
        assertThat(shop.change(green).at("/blockedBy/0")).contains("Stack one");
        shop.refusal(409, () -> shop.approve("second", green), "stale");

        Reply refreshed = refresh(green);
        assertThat(refreshed.json().get("approvals")).isEmpty();
        shop.refusal(409, () -> shop.approve("second", green), refreshed.revision());
        Stream.of("first", "second")
                .forEach(user -> shop.api()
                        .as(user)
                        .post("changes/" + green.at("/change") + "/approve?revision=" + refreshed.revision())
                        .ok());
        assertThat(shop.show("prod", "materialized/one/web/web.yaml")).contains(":1.5");
    }

    @Test
    void aRefreshKeepsTheApprovalsOfWhatIsLeftOfTheSameStep() {
        land(SERVICE, stack("one", "blue"), stack("two", "blue"));
        Reply half = shop.applyTo("prod", "", stack("one", "green")).proposed();
        Reply whole = shop.applyTo("prod", "", stack("one", "green"), stack("two", "green"))
                .proposed();
        shop.commit(policy("prod", "{approvals: [{required: 2}]}"));
        shop.approve("first", whole).ok();
        Stream.of("first", "second").forEach(user -> shop.approve(user, half).ok());

        assertThat(shop.change(whole).at("/state")).isEqualTo("stale");
        assertThat(refresh(whole).each("/approvals", "/reviewer/name")).containsExactly("first");
    }

    @Test
    void aChangeToWhatItReadMakesItStaleAndOtherBytesLoseTheirApprovals() {
        land(SERVICE);
        shop.commit(policy("prod", "{approvals: [{required: 2}]}"));
        Reply proposal = shop.applyTo("prod", "", stack("one", "blue")).proposed();
        shop.approve("first", proposal).ok();
        shop.commit("blue/web.yaml", deployment("web", "2.0", 1));
        Reply template = shop.applyTo("prod", "", SERVICE).proposed();
        Stream.of("first", "second")
                .forEach(user -> shop.approve(user, template).ok());

        assertThat(shop.change(proposal).at("/blockedBy/0")).contains("StackTemplate service");
        Reply refreshed = refresh(proposal);

        assertThat(refreshed.at("/state")).isEqualTo("open");
        assertThat(refreshed.json().get("approvals")).isEmpty();
        assertThat(refreshed.at("/reviews/0/outdated")).isEqualTo("true");
    }

    @Test
    void newMembersAndNewEvidenceCountAsChangesToWhatWasRead() {
        land(SERVICE, terraform("db", "{}"));
        shop.report("prod", "db", "one").committed();
        Reply consumer = shop.applyTo("prod", "", terraform("app", "{url: " + Pipelines.DB_URL + "}"))
                .proposed();
        Reply partition =
                shop.applyTo("prod", "&partition=shop", plain("a", "blue")).proposed();
        Reply template =
                shop.applyTo("prod", "", SERVICE.replace("'**/*'", "'*.yaml'")).proposed();

        shop.approve(
                        "first",
                        shop.applyTo("prod", "&partition=shop", stack("new", "blue"))
                                .proposed())
                .ok();
        assertThat(Stream.of(consumer, partition, template)
                        .map(change -> shop.change(change).at("/state")))
                .containsExactly("open", "stale", "stale");
        shop.report("prod", "db", "two").committed();
        assertThat(shop.change(consumer).at("/blockedBy/0")).contains("Receipt db");
    }

    @ParameterizedTest
    @ValueSource(strings = {"fast-forward", "merge", "squash"})
    void aMergeOnTheGitHostShortOfThePolicyIsMarkedAsBypassed(String how) {
        Reply proposal = shop.applyTo("prod", "", plain("web", "blue")).proposed();
        List<String> parents = how.equals("merge")
                ? List.of(shop.desired("prod"), proposal.revision())
                : List.of(shop.desired("prod"));

        shop.git()
                .set(
                        PROD,
                        how.equals("fast-forward")
                                ? proposal.revision()
                                : shop.git().commitOn(parents, proposal.revision(), Map.of()));

        assertThat(shop.change(proposal).at("/state")).isEqualTo("bypassed");
        shop.poll();
        assertThat(shop.git().branches("gitopsctr/candidates/")).isEmpty();
        assertThat(shop.in("prod").get("history").at("/items/0/changeState")).isEqualTo("bypassed");
    }

    @Test
    void twoApprovalsAtOnceOnTwoReplicasLandOneCommit() throws IOException {
        String key = "--stackgate.signing-key="
                + Service.shared().bean(DataDirectory.class).resolve("signing-key");
        try (Service replica = Service.withUsers(
                key,
                "--stackgate.projects." + shop.name() + ".remote=" + shop.git().path())) {
            TestProject other = new TestProject(replica, shop.name(), shop.git());
            for (int i = 0; i < 5; i++) {
                Reply proposal =
                        shop.applyTo("prod", "", plain("web" + i, "blue")).proposed();
                CompletableFuture<Reply> there = CompletableFuture.supplyAsync(() -> other.approve("second", proposal));

                assertThat(List.of(
                                shop.approve("first", proposal).status(),
                                there.join().status()))
                        .contains(200)
                        .isSubsetOf(200, 409);
                assertThat(shop.desired("prod")).isEqualTo(proposal.revision());
                assertThat(other.change(proposal).at("/state")).isEqualTo("landed");
            }
        }
    }

    /**
     * Puts the remote back to where a crash after the approval's push, or after the desired branch's, would leave it.
     */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLandingThatACrashCutShortIsFinishedByThePoller(boolean desiredHadMoved) {
        Reply proposal = shop.applyTo("prod", "", plain("web", "blue")).proposed();
        land(plain("other", "blue"));
        String before = shop.desired("prod");
        shop.approve("first", proposal).ok();
        String landed = shop.desired("prod");
        shop.git()
                .set(
                        "refs/heads/stackgate/changes",
                        shop.git().parents("stackgate/changes").get(0));
        shop.git().set("refs/heads/" + proposal.at("/ref"), proposal.revision());
        shop.git().set(PROD, desiredHadMoved ? landed : before);
        shop.restartWithoutFiles();
        shop.poll();

        Reply change = shop.change(proposal);

        assertThat(List.of(change.at("/state"), change.at("/approvals/0/reviewer/name"), change.at("/landedRevision")))
                .containsExactly("landed", "first", shop.desired("prod"));
        assertThat(shop.git().parents(shop.desired("prod"))).containsExactly(before);
        assertThat(shop.git().files(shop.desired("prod"))).isEqualTo(shop.git().files(landed));
        assertThat(shop.git().branches("gitopsctr/candidates/")).isEmpty();
    }

    private void land(String... documents) {
        assertThat(shop.approve("first", shop.applyTo("prod", "", documents).proposed())
                        .ok()
                        .at("/state"))
                .isEqualTo("landed");
    }

    private Reply refresh(Reply proposal) {
        return shop.api().post("changes/" + proposal.at("/change") + "/refresh").ok();
    }
}
