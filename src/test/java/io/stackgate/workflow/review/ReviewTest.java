package io.stackgate.workflow.review;

import static io.stackgate.testing.Documents.configMap;
import static io.stackgate.testing.Documents.plain;
import static io.stackgate.testing.Documents.policy;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.Pipelines;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Who may say what about a Change, and when that is enough. */
class ReviewTest {
    private final TestProject shop = Service.shared().mirrored().withShop();

    @Test
    void theLastApprovalLandsExactlyWhatWasReviewedAndHistorySaysWho() {
        shop.commit(policy("prod", "{approvals: [{required: 2}]}"));
        Reply proposal = shop.applyTo("prod", "&message=For+the+sale", plain("web", "blue"))
                .proposed();
        assertThat(proposal.header("Location")).endsWith("/changes/1");
        assertThat(shop.change(proposal).each("/actions", "")).containsExactly("withdraw", "refresh");

        Reply once = act("first", proposal, "approve?comment=Fine&revision=" + proposal.revision())
                .ok();
        assertThat(shop.approve("first", proposal).ok().each("/blockedBy", ""))
                .containsExactly("It needs 2 approvals, and has 1.");
        assertThat(once.at("/approvals/0/comment")).isEqualTo("Fine");
        assertThat(shop.paths("prod")).containsExactly("environment.yaml");

        assertThat(shop.approve("second", proposal).ok().at("/state")).isEqualTo("landed");
        assertThat(shop.desired("prod")).isEqualTo(proposal.revision());
        Reply history = shop.in("prod").get("history");
        assertThat(history.each("/items/0/approvedBy", "")).containsExactly("first", "second");
        assertThat(List.of(history.at("/items/0/author"), history.at("/items/0/message")))
                .containsExactly("author", "For the sale");
    }

    @Test
    void rulesAskForGroupsByPartition() {
        shop.commit(policy("prod", "{approvals: [{groups: [sre]}, {groups: [payments], partitions: [billing]}]}"));
        Reply billing = shop.applyTo("prod", "&partition=billing", plain("billing", "blue"))
                .proposed();
        Reply other =
                shop.applyTo("prod", "&partition=shop", plain("web", "blue")).proposed();

        assertThat(shop.approve("admin", billing).ok().each("/blockedBy", ""))
                .containsExactly(
                        "It needs 1 approval from sre, and has 0.",
                        "It needs 1 approval from payments, since it touches billing, and has 0.");
        assertThat(shop.approve("first", other).ok().at("/state")).isEqualTo("landed");
        assertThat(shop.approve("first", billing).ok().at("/state")).isEqualTo("open");
        assertThat(shop.approve("second", billing).ok().at("/state")).isEqualTo("landed");
    }

    @Test
    void aRuleThatAsksNothingOfOnePartitionDoesNotCarryAnother() {
        shop.commit(policy("prod", "{approvals: [{required: 0, partitions: [shop]}]}"));
        shop.applyTo("prod", "&partition=shop", plain("ours", "blue")).committed();

        shop.applyTo("prod", "", plain("ours", "green"), plain("loose", "blue")).proposed();
    }

    @Test
    void nobodyWhoSubmittedItCountsAndTheSameRequestIsOneChange() {
        Reply proposal = shop.applyTo("prod", "", plain("web", "blue")).proposed();
        Reply again = shop.in("prod")
                .as("both")
                .post("apply?sourceRevision=main", plain("web", "blue"))
                .proposed();

        assertThat(List.of(again.at("/change"), again.revision()))
                .containsExactly(proposal.at("/change"), proposal.revision());
        shop.refusal(403, () -> shop.approve("both", proposal), "You submitted");
        shop.refusal(403, () -> shop.approve("viewer", proposal), "reviewer");
        shop.refusal(403, () -> shop.approve("shop-reviewer", proposal), "reviewer");
        shop.refusal(403, () -> act("first", proposal, "withdraw"));
        shop.refusal(
                409, () -> act("first", proposal, "approve?revision=" + shop.desired("prod")), proposal.revision());
        assertThat(act("author", proposal, "withdraw").ok().at("/state")).isEqualTo("withdrawn");
    }

    @Test
    void theListIsFilteredByHowAndWhereChangesEnded() {
        Function<String, List<String>> ids =
                query -> shop.api().get("changes?" + query).ok().each("/items", "/id");
        act("author", shop.applyTo("prod", "", plain("one", "blue")).proposed(), "withdraw")
                .ok();
        Reply second = shop.applyTo("prod", "", plain("two", "blue")).proposed();
        Reply third = shop.applyTo("prod", "", plain("three", "blue")).proposed();
        assertThat(ids.apply("state=withdrawn")).containsExactly("1");

        shop.approve("first", second).ok();
        assertThat(ids.apply("state=landed,open")).containsExactly("3", "2");
        act("author", third, "withdraw").ok();

        assertThat(ids.apply("state=withdrawn&environment=prod")).containsExactly("3", "1");
        assertThat(ids.apply("state=withdrawn&after=3")).containsExactly("1");
        assertThat(ids.apply("environment=prod")).containsExactly("3", "2", "1");
        assertThat(ids.apply("environment=dev")).isEmpty();
    }

    @Test
    void oneRejectionEndsItAndTheRequestMayBeMadeAnew() {
        Reply proposal = shop.applyTo("prod", "", plain("web", "blue")).proposed();

        assertThat(act("first", proposal, "reject?comment=No").ok().at("/reviews/0/comment"))
                .isEqualTo("No");

        shop.refusal(409, () -> shop.approve("second", proposal), "rejected");
        assertThat(shop.git().branches("gitopsctr/candidates/")).isEmpty();
        assertThat(shop.applyTo("prod", "", plain("web", "blue")).proposed().at("/change"))
                .isEqualTo("2");
        assertThat(shop.api().get("changes").each("/items", "/state")).containsExactly("open", "rejected");
        assertThat(shop.api().get("changes?state=rejected&environment=prod").each("/items", "/id"))
                .containsExactly("1");
        Programs.git(shop.git().path(), "merge-base", "--is-ancestor", proposal.revision(), "stackgate/changes")
                .succeeded();
    }

    @Test
    void reprojectionAndRollbackFollowTheirOwnSettings() {
        shop.approve(
                        "first",
                        shop.applyTo("prod", "", Pipelines.PAIR, Pipelines.pair("one", 1), plain("web", "blue"))
                                .proposed())
                .ok();
        String good = shop.desired("prod");
        shop.approve("first", shop.applyTo("prod", "", plain("web", "green")).proposed())
                .ok();
        String rollback = "rollback?reason=x&unit=web&to=" + good;
        assertThat(shop.report("prod", "one/db", "a").at("/reprojection/outcome"))
                .isEqualTo("proposed");
        act("author", shop.in("prod").post(rollback).proposed(), "withdraw").ok();

        shop.commit(policy("prod", "{reprojection: automatic, rollback: {approvals: 0}}"));

        assertThat(shop.report("prod", "one/db", "b").at("/reprojection/outcome"))
                .isEqualTo("committed");
        assertThat(shop.change(shop.in("prod").post(rollback).committed()).at("/state"))
                .isEqualTo("landed");
        shop.applyTo("prod", "", plain("web", "green")).proposed();
    }

    @Test
    void aControlThatIsTightenedMeanwhileHoldsAnApprovedChangeBack() {
        Reply proposal = shop.applyTo("prod", "", plain("web", "blue")).proposed();
        shop.commit(policy("prod", "{requirePromotion: true}"));

        assertThat(shop.approve("first", proposal).ok().at("/blockedBy/0")).contains("requirePromotion");

        shop.commit(policy("prod", "{}"));
        shop.poll();
        assertThat(shop.change(proposal).at("/state")).isEqualTo("landed");
    }

    @Test
    void recordsThatArePushedByHandDoNotCount() {
        shop.commit(policy("prod", "{approvals: [{required: 2}]}"));
        Reply proposal = shop.applyTo("prod", "", plain("web", "blue")).proposed();
        shop.approve("first", proposal).ok();
        String beforeRejection = shop.git().head("stackgate/changes");
        ObjectNode record =
                (ObjectNode) JsonMapper.shared().readTree(shop.git().show(beforeRejection, "open/1/change.json"));
        record.withArrayProperty("reviews")
                .add(JsonMapper.shared()
                        .readTree(record.at("/reviews/0").toString().replace("first", "second")));

        shop.commit("stackgate/changes", Map.of("open/1/change.json", record.toString()));

        assertThat(shop.change(proposal).each("/approvals", "/reviewer/name")).containsExactly("first");
        act("second", proposal, "reject").ok();
        String playedBack = shop.git()
                .commitOn(List.of(beforeRejection, shop.git().head("stackgate/changes")), beforeRejection, Map.of());
        shop.git().set("refs/heads/stackgate/changes", playedBack);
        assertThat(shop.change(proposal).at("/state")).isEqualTo("rejected");
        assertThat(shop.paths("prod")).containsExactly("environment.yaml");
    }

    @Test
    void aCandidateBranchThatIsPushedToLandsOnlyWhatWasProposed() {
        Reply proposal = shop.applyTo("prod", "", plain("web", "blue")).proposed();
        shop.commit(proposal.at("/ref"), Map.of("materialized/web/extra.yaml", configMap("smuggled")));

        shop.approve("first", proposal).ok();

        assertThat(shop.desired("prod")).isEqualTo(proposal.revision());
    }

    private Reply act(String user, Reply proposal, String action) {
        return shop.api().as(user).post("changes/" + proposal.at("/change") + "/" + action);
    }
}
