package io.stackgate.workflow.review;

import static io.stackgate.testing.Documents.SERVICE;
import static io.stackgate.testing.Documents.core;
import static io.stackgate.testing.Documents.deployment;
import static io.stackgate.testing.Documents.environmentPath;
import static io.stackgate.testing.Documents.plain;
import static io.stackgate.testing.Documents.policy;
import static io.stackgate.testing.Documents.project;
import static io.stackgate.testing.Documents.stack;
import static io.stackgate.testing.Documents.template;
import static io.stackgate.testing.Documents.terraform;
import static io.stackgate.testing.Documents.terraformSpec;
import static io.stackgate.testing.Documents.unitTemplate;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.base.tree.Revision;
import io.stackgate.outside.git.HostedRepository;
import io.stackgate.project.PushRules;
import io.stackgate.project.roles.Caller;
import io.stackgate.project.roles.Grant;
import io.stackgate.project.roles.Person;
import io.stackgate.testing.BareRepository;
import io.stackgate.testing.Pipelines;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** Ways in which something unreviewed or unproven might get into an environment. */
class GateEvasionTest {
    private final TestProject shop = Service.shared().mirrored().withShop();

    @Test
    void whoeverRepeatsTheRequestOfAStaleChangeCannotApproveIt() {
        shop.approve("first", shop.applyTo("prod", "", plain("web", "blue")).proposed())
                .ok();
        shop.commit("red/web.yaml", deployment("web", "3.0", 1));
        Reply red = shop.applyTo("prod", "", plain("web", "red")).proposed();
        Reply green = shop.applyTo("prod", "", plain("web", "green")).proposed();
        shop.approve("first", red).ok();

        Reply again = shop.in("prod")
                .as("both")
                .post("apply?sourceRevision=main", plain("web", "green"))
                .proposed();

        assertThat(again.at("/change")).isEqualTo(green.at("/change"));
        shop.refusal(403, () -> shop.approve("both", again), "submitted");
        assertThat(shop.git().read(again.revision()).getAuthorIdent().getName()).isEqualTo("author");
    }

    @Test
    void approvalsDoNotCarryOverToAPartOfWhatWasApproved() {
        shop.commit(Map.of("s/t.yaml", SERVICE, "s/a.yaml", stack("a", "blue"), "s/b.yaml", stack("b", "blue")));
        shop.approve("first", shop.applyTo("prod", "&file=s").proposed()).ok();
        shop.commit(policy("prod", "{approvals: [{required: 2}]}"));
        shop.commit(Map.of(
                "s/t.yaml", BareRepository.GONE, "s/a.yaml", stack("a", "green"), "s/b.yaml", stack("b", "green")));
        Reply both = shop.applyTo("prod", "&file=s").proposed();
        shop.approve("first", both).ok();
        shop.commit("s/b.yaml", BareRepository.GONE);

        Reply refreshed =
                shop.api().post("changes/" + both.at("/change") + "/refresh").ok();

        assertThat(refreshed.each("/approvals", "/reviewer/name")).isEmpty();
    }

    @Test
    void aPromotionThatIsRepeatedAfterANewReceiptIsStillOneChange() {
        shop.apply(terraform("db", "{}")).committed();
        shop.report("dev", "db", "one").ok();
        Reply first = shop.promote("dev", "prod", "", terraform("db", "{}")).proposed();
        shop.report("dev", "db", "two").ok();

        assertThat(shop.promote("dev", "prod", "", terraform("db", "{}"))
                        .proposed()
                        .at("/change"))
                .isEqualTo(first.at("/change"));
    }

    @Test
    void aNarrowEvidenceScopeStillAsksForEvidence() {
        shop.commit(policy("staging", "{evidenceScope: promoted}"));
        String small = template("t", "[]", "db: " + unitTemplate("Terraform", terraformSpec("{size: 1}")));
        String large = small.replace("size: 1", "size: 2");
        String stack = core("Stack", "a", "{template: t}");
        shop.apply(small, stack).committed();
        shop.report("dev", "a/db", "one").ok();
        shop.promote("dev", "staging", "", small, stack).committed();
        shop.apply(large).committed();

        shop.refusal(409, () -> shop.promote("dev", "staging", "", large), "a/db");
        shop.refusal(409, () -> shop.promote("dev", "staging", "", terraform("unheard-of", "{}")), "proven nothing");
    }

    @Test
    void aSourceThatWasProvenOnceIsNotTakenToStaySo() {
        shop.apply(terraform("db", "{}"), plain("web", "blue")).committed();
        shop.report("dev", "db", "one").ok();
        Supplier<Reply> promote = () -> shop.promote("dev", "staging", "", plain("web", "blue"));
        promote.get().committed();

        shop.commit("gitopsctr/observed/dev", Map.of("units/db.yaml", BareRepository.GONE));
        shop.refusal(409, promote, "Unit db");
        shop.report("dev", "db", "one").ok();
        promote.get().ok();

        shop.commit(environmentPath("dev"), core("Environment", "dev", "{}"));
        shop.refusal(409, promote, "Unit web");
    }

    @Test
    void nothingIsPromotedFromADamagedSource() {
        shop.apply(SERVICE, stack("a", "blue")).committed();
        String path = "stack-templates/service.yaml";
        shop.commit("gitopsctr/desired/dev", Map.of(path, shop.show("dev", path).replace("external", "direct")));

        assertThat(shop.promote("dev", "staging", "", Pipelines.promotedTemplate("service", "a"), stack("a", "blue"))
                        .at("/code"))
                .isEqualTo("damaged-state");
    }

    @Test
    void aDiffAndAnApprovalAreOfOneExactCandidate() {
        Reply change = shop.applyTo("prod", "", plain("web", "blue")).proposed();

        assertThat(shop.api()
                        .get("changes/1/diff?revision=" + change.revision())
                        .ok()
                        .header("Git-Revision"))
                .isEqualTo(change.revision());
        shop.api().get("changes/1/diff?revision=" + shop.git().head("main")).refused(409, change.revision());
        shop.refusal(
                400,
                () -> shop.api()
                        .as("first")
                        .post("changes/1/approve?revision=" + change.revision().substring(0, 12)),
                "40 digits");
    }

    @Test
    void aPushToTheRecordDoesNotChooseTheNextId() {
        shop.applyTo("prod", "", plain("one", "blue")).proposed();
        shop.commit("stackgate/changes", Map.of("open/99999999/x", "", "open/2/x", ""));

        assertThat(shop.applyTo("prod", "", plain("two", "blue")).proposed().at("/change"))
                .isEqualTo("3");
    }

    @Test
    void aChangeThatNeverLandsLeavesNoBranchOfItsOwn() {
        shop.applyTo("prod", "", SERVICE, stack("a", "blue")).proposed();
        shop.applyTo("prod", "", SERVICE, stack("b", "blue")).proposed();

        shop.api().post("changes/1/withdraw").ok();

        shop.api().as("first").post("changes/2/reject").ok();
        assertThat(shop.git().branches(""))
                .containsExactlyInAnyOrder(
                        "main", "gitopsctr/desired/prod", "stackgate/changes", "stackgate/sources/prod");
    }

    @Test
    void aSubmitterCannotReplaceMasterByPushingMain() {
        TestProject hosted = Service.shared().hosted();
        String trusted = hosted.commit("master", project());
        String lenient = hosted.git()
                .commitOn(
                        List.of(trusted), trusted, Map.of(environmentPath("prod"), core("Environment", "prod", "{}")));
        Caller submitter = new Caller(Person.local("author"), null, Set.of(), List.of(Grant.of("submitter")));

        assertThat(new PushRules(hosted.project().latest(), submitter, Instant.EPOCH)
                        .objection(new HostedRepository.Push(
                                "refs/heads/main", Optional.empty(), Revision.parse(lenient), true)))
                .hasValueSatisfying(reason -> assertThat(reason).contains("only an admin"));
    }
}
