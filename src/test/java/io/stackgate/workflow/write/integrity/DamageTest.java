package io.stackgate.workflow.write.integrity;

import static io.stackgate.testing.Documents.SERVICE;
import static io.stackgate.testing.Documents.core;
import static io.stackgate.testing.Documents.environmentPath;
import static io.stackgate.testing.Documents.plain;
import static io.stackgate.testing.Documents.stack;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import io.stackgate.testing.Setup;
import io.stackgate.testing.TestProject;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A branch that cannot be trusted stops every write, until it is put back or an admin accepts it. */
class DamageTest {
    private static final String HEADS = "refs/heads/";

    private final TestProject shop = Service.shared().mirrored().withShop();

    DamageTest() {
        for (String folder : List.of("blue", "green")) {
            shop.apply(SERVICE, stack("one", folder)).committed();
            shop.approve(
                            "first",
                            shop.applyTo("prod", "", SERVICE, stack("one", folder))
                                    .proposed())
                    .ok();
        }
        shop.in("prod").post("stop?reason=first").ok();
        shop.in("prod").post("stop?reason=incident").ok();
    }

    @ParameterizedTest
    @CsvSource({
        "gitopsctr/desired/dev, dev, deleted",
        "gitopsctr/desired/dev, dev, rewound",
        "gitopsctr/desired/prod, prod, rewound",
        "stackgate/changes, prod, deleted",
        "stackgate/changes, prod, rewound",
        "stackgate/controls/prod, prod, deleted",
        "stackgate/controls/prod, prod, rewound"
    })
    void aLossThatTheInstanceHasSeenOutlastsARestartAndEndsWhenTheBranchIsBack(
            String branch, String environment, String how) {
        String head = shop.git().head(branch);
        shop.git()
                .set(
                        HEADS + branch,
                        how.equals("deleted") ? null : shop.git().parents(head).get(0));

        isRefused(environment, branch, head, "git push");
        shop.restart();
        isRefused(environment, branch, head);

        shop.git().set(HEADS + branch, head);
        assertThat(shop.health().at("/status")).isEqualTo("UP");
        assertThat(write(environment).status()).isIn(200, 202);
    }

    @ParameterizedTest
    @CsvSource({
        "gitopsctr/desired/dev, dev, deleted",
        "gitopsctr/desired/prod, prod, deleted",
        "gitopsctr/desired/prod, prod, rewound",
        "stackgate/changes, prod, deleted",
        "stackgate/controls/prod, prod, deleted"
    })
    void aNewInstanceLearnsOfALossFromTheRecordsAndOfItsAcceptanceToo(String branch, String environment, String how) {
        shop.git()
                .set(
                        HEADS + branch,
                        how.equals("deleted")
                                ? null
                                : shop.git().parents(branch).get(0));
        shop.restartWithoutFiles();
        isRefused(environment, branch);

        shop.acceptDamage();
        shop.restartWithoutFiles();

        assertThat(shop.health().at("/status")).as(shop.health().text()).isEqualTo("UP");
        assertThat(write(environment).status()).isIn(200, 202);
    }

    @Test
    void aNewInstanceMissesALostStopAndHasItsCommitToPutBack() {
        String branch = "stackgate/controls/prod";
        String stop = shop.git().head(branch);
        shop.git().set(HEADS + branch, shop.git().parents(stop).get(0));
        shop.restartWithoutFiles();

        isRefused("prod", branch, stop);
        assertThat(shop.git().parents("stackgate/acceptances")).contains(stop);
        shop.git().set(HEADS + branch, stop);
        assertThat(shop.in("prod").get("controls").at("/stop/reason")).isEqualTo("incident");
        assertThat(shop.health().at("/status")).isEqualTo("UP");
    }

    @Test
    void onlyAnAdminAcceptsAndOnlyTheHeadThatTheySawAndASecondLossCountsAgain() {
        String branch = "gitopsctr/desired/dev";
        String earlier = shop.git().parents(branch).get(0);
        shop.git().set(HEADS + branch, earlier);
        String accept = "accept-state?reason=restored&branch=" + branch + "&revision=";

        shop.refusal(403, () -> shop.api().post(accept + earlier), "admin");
        shop.refusal(409, () -> shop.api().as("admin").post(accept + shop.git().head("main")), earlier);
        assertThat(shop.api().as("admin").post(accept + earlier).ok().at("/status"))
                .isEqualTo("UP");
        shop.refusal(409, () -> shop.api().as("admin").post(accept + earlier), "nothing to accept");

        assertThat(shop.git().show("stackgate/acceptances", "acceptances.json"))
                .contains(branch, earlier, "local:admin", "restored");
        String next = write("dev").committed().revision();
        shop.git().set(HEADS + branch, earlier);
        isRefused("dev", branch, next);
    }

    @Test
    void withAnotherKeyNoStopIsLiftedAndNoApprovalCounts() {
        Reply waiting = write("prod").proposed();
        shop.approve("first", waiting).ok();
        String head = shop.desired("prod");
        try (Service stranger = Service.withUsers("--stackgate.demo=false")) {
            TestProject lost = shop.on(stranger);
            lost.refusal(409, () -> lost.apply(plain("web", "blue")), "stackgate/changes", "trusted-signing-keys");
            lost.refusal(409, () -> lost.in("prod").post("resume"), "known key");
            lost.in("staging").post("stop?reason=until+this+is+cleared").ok();
            lost.api().get("changes").refused(409, "known key");
            assertThat(lost.in("prod").get("controls").ok().at("/blockedBy/0")).contains("known key");
            assertThat(lost.health().each("/damaged", "/branch"))
                    .containsExactly("stackgate/acceptances", "stackgate/changes", "stackgate/controls/prod");

            lost.acceptDamage();

            assertThat(lost.health().at("/status")).isEqualTo("UP");
            assertThat(lost.in("prod").get("controls").at("/stop/reason")).isEqualTo("incident");
            lost.in("prod").post("resume").ok();
            assertThat(lost.api().get("changes").each("/items", "/state"))
                    .containsExactly("withdrawn", "landed", "landed");
            assertThat(shop.desired("prod")).isEqualTo(head);
        }
    }

    @Test
    void puttingTheBranchBackLosesNothingByDroppingWhatHadDisplacedIt() {
        String head = shop.desired("dev");
        shop.git()
                .set(
                        HEADS + "gitopsctr/desired/dev",
                        shop.git().commitOn(shop.git().parents(head), head, Map.of()));
        isRefused("dev", head);

        shop.git().set(HEADS + "gitopsctr/desired/dev", head);
        write("dev").committed();
    }

    @Test
    void aWorkerDeliversNothingFromARewoundBranchUntilItIsAccepted() {
        try (Service other = Service.withUsers("--stackgate.demo=false")) {
            TestProject worker = other.mirrored(
                    shop.git(),
                    new Setup(shop.git().path().toString()).asWorker().build());
            worker.run("dev", "converge", "clean");
            shop.git()
                    .set(
                            HEADS + "gitopsctr/desired/dev",
                            shop.git().parents("gitopsctr/desired/dev").get(0));

            worker.run("dev", "converge", "failed");
            shop.acceptDamage();
            worker.run("dev", "converge", "clean");
        }
    }

    @Test
    void anEditThatBreaksTheGraphShowsInHealthAndCannotBeAccepted() {
        shop.git().commit("gitopsctr/desired/dev", Map.of("materialized/one/web/web.yaml", "edited"));

        assertThat(shop.health().at("/status")).isEqualTo("DEGRADED");
        assertThat(shop.health().at("/problems/0")).contains("gitopsctr/desired/dev", "Revert");
        assertThat(shop.health().json().get("damaged")).isEmpty();
    }

    @Test
    void nothingIsPromotedOrDeliveredFromABranchThatHasLostCommits() {
        shop.git()
                .set(
                        HEADS + "gitopsctr/desired/dev",
                        shop.git().parents("gitopsctr/desired/dev").get(0));

        shop.refusal(
                409, () -> shop.promote("dev", "staging", "", SERVICE, stack("one", "blue")), "gitopsctr/desired/dev");
        assertThat(shop.run("dev", "converge", "failed").at("/reason")).contains("has lost the commit");
    }

    @Test
    void aStopStaysWithTheBranchWhenItsEnvironmentIsRenamed() {
        shop.in("dev").post("stop?reason=incident").ok();
        shop.commit(Map.of(
                environmentPath("dev"),
                        core("Environment", "dev", "{refs: {desired: new/desired, observed: new/observed}}"),
                environmentPath("lab"),
                        core(
                                "Environment",
                                "lab",
                                "{refs: {desired: gitopsctr/desired/dev, observed: gitopsctr/observed/dev}}")));

        shop.refusal(409, () -> write("lab"), "incident");
        shop.in("dev").post("stop?reason=another").ok();
        shop.in("dev").post("resume").ok();
        shop.refusal(409, () -> write("lab"), "incident");
        String controls = shop.git().head("stackgate/controls/dev");
        shop.git().set(HEADS + "stackgate/controls/dev", null);
        isRefused("lab", controls);
        write("staging").committed();
        shop.git().set(HEADS + "stackgate/controls/dev", controls);
        shop.in("lab").post("resume").ok();
        write("lab").committed();
    }

    private void isRefused(String environment, String... words) {
        assertThat(shop.refusal(409, () -> write(environment), words).at("/code"))
                .isEqualTo("damaged-state");
        assertThat(shop.health().at("/status")).isEqualTo("DEGRADED");
        assertThat(shop.health().at("/problems/0")).contains(words);
    }

    private Reply write(String environment) {
        return shop.applyTo(environment, "", plain("web", "blue"));
    }
}
