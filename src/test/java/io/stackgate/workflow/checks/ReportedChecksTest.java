package io.stackgate.workflow.checks;

import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.Allowed;
import io.stackgate.testing.Apps;
import io.stackgate.testing.Documents;
import io.stackgate.testing.Inbox;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Reply;
import io.stackgate.testing.TestProject;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a check's result holds back and sets off, whoever has found it. */
class ReportedChecksTest {
    private static final String E2E = "checks: [{name: e2e, reported: {}}]";

    private final Inbox inbox = new Inbox();
    private final TestProject shop = Inbox.telling(
                    Allowed.NOTHING, Map.of("inbox", inbox.settings("events=check.failed,app.rolled-back")))
            .withShop();
    private final Apps apps = new Apps(shop);

    @AfterEach
    void stop() {
        inbox.close();
        shop.service().clock().reset();
    }

    @Test
    void aReleaseMovesOnOnlyOnceItHasPassedAndEveryAttemptStaysInGit() throws InterruptedException {
        declare("dev: {" + E2E + "}, staging: {}");
        toDev("1");
        shop.refusal(409, () -> apps.deploy("staging", "app=web"), "Its check e2e has not run yet in dev");
        assertThat(apps.status("web").at("/environments/dev/state")).isEqualTo("checking");

        apps.report("dev", "web", "e2e", "1", false).ok();
        shop.refusal(
                409,
                () -> apps.deploy("staging", "app=web"),
                "e2e has failed in dev: 3 tests",
                "https://ci.example.test/7");
        assertThat(inbox.next("check.failed").body()).contains("3 tests");

        apps.report("dev", "web", "e2e", "1", true).ok();
        Map<String, String> before = shop.git().refs();
        apps.report("dev", "web", "e2e", "1", true).ok();
        assertThat(shop.git().refs()).isEqualTo(before);
        assertThat(apps.deploy("staging", "app=web").committed().at("/releases/0/checks/0/by"))
                .isEqualTo("runner");
        assertThat(Programs.git(shop.git().path(), "grep", "-h", "\"state\"", "stackgate/deployments/dev")
                        .succeeded()
                        .output())
                .containsSubsequence("passed", "failed");
        assertThat(shop.in("staging").get("lineage/web/app").ok().at("/steps/1/checks/0/state"))
                .isEqualTo("passed");
    }

    @Test
    void lostResultsRefuseWritesButNotTheStopButton() {
        declare("dev: {" + E2E + "}, staging: {}");
        apps.deploy("dev", "release=" + apps.next("web", "1")).committed();
        apps.report("dev", "web", "e2e", "1", false).ok();

        shop.git().set("refs/heads/stackgate/deployments/dev", null);

        apps.deploy("dev", "release=" + apps.next("web", "2")).refused(409, "stackgate/deployments/dev");
        shop.in("dev").post("stop?reason=incident").ok();
        assertThat(shop.git().refs()).containsKey("refs/heads/stackgate/controls/dev");
    }

    @Test
    void aLateReportProvesNothingAndOnlyARunnerMayMakeOne() {
        declare("dev: {" + E2E + "}, staging: {}");
        toDev("1");
        toDev("2");
        shop.refusal(409, () -> apps.report("dev", "web", "e2e", "1", true), "web/2 runs in dev");
        shop.refusal(404, () -> apps.report("dev", "web", "e2f", "2", true), "Did you mean 'e2e'");
        shop.refusal(403, () -> shop.in("dev").put("checks/web/e2e", "{release: 2, passed: true}"), "runner");
        shop.refusal(
                422,
                () -> shop.in("dev")
                        .as("runner")
                        .put("checks/web/e2e", "{release: 2, passed: true, url: 'javascript:alert(1)'}"),
                "http");
        shop.refusal(409, () -> apps.deploy("staging", "release=web/1"), "e2e");
    }

    @Test
    void aPassCarriesOverToAReleaseThatDeliversTheSameAndOutlastsTheNextOne() {
        declare("dev: {" + E2E + "}, staging: {}");
        toDev("1");
        apps.report("dev", "web", "e2e", "1", true).ok();
        shop.commit("apps/web/staging.yaml", Documents.configMap("only-staging"));
        apps.release("web", "").is(201);
        apps.deploy("dev", "app=web").committed();
        toDev("3");

        apps.deploy("staging", "app=web").committed();
        assertThat(apps.running("staging", "web")).isEqualTo("2");
    }

    @Test
    void aPolicyRequiresACheckWhateverTheAppSaysAndAsksAgainAtLanding() {
        shop.commit(Documents.policy("prod", "{requireChecks: [scan]}"));
        declare("dev: {}, staging: {}, prod: {}");
        toDev("1");
        apps.deploy("staging", "app=web").committed();
        shop.refusal(409, () -> apps.deploy("prod", "app=web"), "scan has not run yet in staging");

        apps.report("staging", "web", "scan", "1", true).ok();
        Reply change = apps.deploy("prod", "app=web").proposed();
        shop.in("staging").post("checks/web/scan/rerun").ok();
        shop.approve("first", change).ok();
        assertThat(apps.running("prod", "web")).isEmpty();

        apps.report("staging", "web", "scan", "1", true).ok();
        shop.poll();
        assertThat(apps.running("prod", "web")).isEqualTo("1");
    }

    @Test
    void aBrokenAppFileDropsNoCheck() {
        declare("dev: {}, staging: {" + E2E + "}, prod: {}");
        toDev("1");
        apps.deploy("staging", "app=web").committed();
        apps.report("staging", "web", "e2e", "1", true).ok();
        Reply change = apps.deploy("prod", "app=web").proposed();
        apps.report("staging", "web", "e2e", "1", false).ok();
        shop.commit(Apps.path("web"), "{apiVersion: v1, kind: ConfigMap}");

        shop.approve("first", change).ok();
        assertThat(apps.running("prod", "web")).isEmpty();
    }

    @Test
    void removingAFailedCheckOrGivingItAnotherKindTakesNothingBack() {
        declare("dev: {" + E2E + "}, staging: {}");
        toDev("1");
        apps.report("dev", "web", "e2e", "1", false).ok();
        shop.in("dev").post("checks/web/e2e/rerun").ok();
        for (String checks : List.of("", "{name: e2e, http: {url: 'http://127.0.0.1:1'}}")) {
            declare("dev: {checks: [" + checks + "]}, staging: {}");
            apps.deploy("staging", "app=web").refused(409, "e2e has failed in dev");
        }
    }

    @Test
    void aChangeThatARollbackHasEndedIsProposedAgainAfterIt() {
        declare("dev: {}, prod: {auto: true}");
        for (String release : List.of("1", "2", "3")) {
            toDev(release);
            apps.poll();
            if (!release.equals("3")) {
                shop.api()
                        .as("first")
                        .post("changes/" + release + "/approve?revision="
                                + shop.api().get("changes/" + release).revision())
                        .ok();
            }
        }
        shop.approve(
                        "first",
                        shop.in("prod").post("rollback?app=web&reason=slow").proposed())
                .ok();
        apps.poll();

        assertThat(shop.api().get("changes?state=open").ok().each("/items", "/releases/0/release"))
                .containsExactly("3");
    }

    @Test
    void aFailureIsRolledBackOnceAndWhatIsRestoredStays() throws InterruptedException {
        declare("dev: {auto: true, onFailure: rollback, " + E2E + "}");
        for (String release : List.of("1", "2")) {
            apps.next("web", release);
            apps.awaitRunning("dev", "web", release);
            apps.report("dev", "web", "e2e", release, true).ok();
        }
        apps.next("web", "3");
        apps.awaitRunning("dev", "web", "3");
        apps.report("dev", "web", "e2e", "3", false).ok();
        inbox.next("check.failed");
        assertThat(inbox.next("app.rolled-back").body()).contains("Checks");
        assertThat(apps.rendered("dev", "web")).contains("web:2");

        apps.report("dev", "web", "e2e", "2", false).ok();
        lookOnce();
        apps.poll();
        assertThat(apps.running("dev", "web")).isEqualTo("2");
        assertThat(shop.in("dev").get("checks/web/e2e?release=3").ok().at("/attempts/0/reaction"))
                .isEqualTo("Rolled back to web/2.");

        apps.deploy("dev", "release=web/3").committed();
        assertThat(shop.in("dev").get("checks/web/e2e").ok().each("/attempts", "/state"))
                .containsExactly("waiting", "failed");
    }

    @Test
    void inAGatedEnvironmentTheRollbackIsOneChangeWhichARejectionEnds() {
        shop.commit(
                Documents.environmentPath("prod"),
                Documents.core(
                        "Environment",
                        "prod",
                        "{changeGate: pullRequest, promotion: {allowedSources: [staging]}, promotionPolicy: {minimumEvidence: materialized}}"));
        declare("dev: {}, staging: {}, prod: {onFailure: rollback, " + E2E + "}");
        for (String release : List.of("1", "2")) {
            toDev(release);
            apps.deploy("staging", "app=web").committed();
            shop.approve("first", apps.deploy("prod", "app=web").proposed()).ok();
            apps.report("prod", "web", "e2e", release, release.equals("1")).ok();
        }
        lookOnce();
        assertThat(shop.api().get("changes/3").ok().at("/operation")).isEqualTo("rollback");
        shop.api().as("first").post("changes/3/reject").ok();
        lookOnce();

        shop.api().get("changes/4").is(404);
        assertThat(apps.running("prod", "web")).isEqualTo("2");

        shop.in("prod").post("checks/web/e2e/rerun").ok();
        apps.report("prod", "web", "e2e", "2", false).ok();
        lookOnce();
        apps.report("prod", "web", "e2e", "2", true).ok();
        Awaitility.await()
                .until(() -> shop.api().get("changes/4").ok().at("/state").equals("withdrawn"));
    }

    @Test
    void aCheckThatComesWithABadReleaseLeavesTheOneBeforeProven() {
        declare("dev: {}");
        toDev("1");
        toDev("2");
        declare("dev: {onFailure: rollback, " + E2E + "}");
        apps.report("dev", "web", "e2e", "2", false).ok();

        apps.awaitRunning("dev", "web", "1");
    }

    @Test
    void aCheckThatIsAddedJustBeforeABadReleaseDoesNotSendTheRollbackFurtherBack() {
        declare("dev: {}, staging: {}");
        toDev("1");
        toDev("2");
        declare("dev: {onFailure: rollback, " + E2E + "}, staging: {}");
        toDev("3");
        apps.report("dev", "web", "e2e", "3", false).ok();

        apps.awaitRunning("dev", "web", "2");
        apps.deploy("staging", "release=web/2").refused(409, "e2e");
    }

    @Test
    void withoutAReportInTimeItFails() {
        declare("dev: {assumeLive: true, checks: [{name: e2e, reported: {timeout: 30m}}]}");
        toDev("1");
        apps.awaitCheck("dev", "web", "e2e", "running");
        shop.service().clock().advance(Duration.ofMinutes(31));

        assertThat(apps.awaitCheck("dev", "web", "e2e", "failed").at("/attempts/0/summary"))
                .isEqualTo("No report came within 30m.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {name: a}                                                     | exactly one of
            {name: a, reported: }                                         | exactly one of
            {name: a, reported: {}}, {name: a, reported: {}}              | checks
            {name: a, http: {url: "https://me:pw@example.test"}}          | without a login
            {name: a, http: {url: "https://example.test/{tag}"}}          | lists no image
            {name: a, prometheus: {server: "http://p.test", query: up}}   | min, max or both
            {name: a, job: {}}                                            | either the path
            {name: a, job: {helmTests: true}}                             | no chart
            {name: a, job: {path: ../out}}                                | out
            """)
    void aBadCheckIsRefusedAtItsLine(String checks, String words) {
        declare("dev: {checks: [" + checks + "]}");

        shop.refusal(422, () -> apps.release("web", ""), Apps.path("web") + ":6", words);
    }

    private void lookOnce() {
        shop.project()
                .latest()
                .environments()
                .forEach(state -> shop.service().bean(FailureRollback.class).consider(state, "web"));
    }

    private void declare(String environments) {
        shop.commit(Apps.plain("web", "environments: {" + environments + "}"));
    }

    private void toDev(String version) {
        apps.deploy("dev", "release=" + apps.next("web", version)).committed();
    }
}
