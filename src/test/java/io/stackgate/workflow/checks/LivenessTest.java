package io.stackgate.workflow.checks;

import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.outside.transfer.ListedAddress;
import io.stackgate.server.web.Html;
import io.stackgate.testing.Allowed;
import io.stackgate.testing.Apps;
import io.stackgate.testing.Documents;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Scratch;
import io.stackgate.testing.Service;
import io.stackgate.testing.Site;
import io.stackgate.testing.StandInRegistry;
import io.stackgate.testing.Terminal;
import io.stackgate.testing.TestProject;
import io.stackgate.workflow.write.releases.DeclaredChecks;
import io.stackgate.workflow.write.releases.RunningApp;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** With external delivery, the version before a Release must not pass its checks for it. */
class LivenessTest {
    private static final String E2E = "{name: e2e, reported: {}}";
    private static final String SMOKE = "{name: smoke, http: {url: '%s/page'}}, " + E2E;
    private static final String TAG = "{name: live, http: {url: '%s/version', contains: '{tag}'}}";

    private final StandInRegistry registry = new StandInRegistry();
    private final Site site = new Site();
    private final TestProject shop = Service.shared()
            .mirrored(Allowed.NOTHING.reaching(registry.setting()).checking("dev", new ListedAddress(site.url(), null)))
            .withShop();
    private final Apps apps = new Apps(shop);

    @AfterEach
    void stop() {
        registry.close();
        site.close();
    }

    @Test
    void withoutATagNothingIsTestedUntilSomeoneHasSeenThisReleaseLive() {
        site.serve("/page", 200, "");
        declare(SMOKE.replace("/page", "/page?v={tag}"), false);
        deploy("1");
        assertHeld("smoke", "add an http check that contains {tag}");
        shop.refusal(409, () -> report(1, "passed: true"), "assumeLive=true");
        shop.refusal(409, () -> report(1, "passed: false"), "assumeLive=true");
        shop.refusal(409, () -> rerun("smoke", ""), "assumeLive=true");
        shop.refusal(422, () -> rerun("smoke", "assumeLive=true"), "Name the Release");
        shop.refusal(409, () -> rerun("smoke", "release=2&assumeLive=true"), "web/1 runs in dev");

        rerun("smoke", "release=1&assumeLive=true").ok();
        assertThat(apps.awaitCheck("dev", "web", "smoke", "passed").at("/attempts/0/assumedLive"))
                .isEqualTo("true");
        report(1, "passed: true").ok();
        assertThat(apps.deploy("staging", "app=web").committed().at("/warnings/0"))
                .contains("web/1 was only assumed to be live in dev");

        deploy("2");
        assertHeld("smoke", "web/2");
    }

    @Test
    void aPassThatVouchesStartsTheOtherChecksButAFailureDoesNot() {
        site.serve("/page", 200, "");
        declare(SMOKE, false);
        deploy("1");

        report(1, "passed: false, assumeLive: true").ok();
        assertHeld("smoke", "web/1");
        report(1, "passed: true, assumeLive: true").ok();
        apps.awaitCheck("dev", "web", "smoke", "passed");
    }

    @Test
    void theWordForOneStayDoesNotCountAfterARollback() {
        site.serve("/page", 200, "");
        declare(SMOKE, false);
        for (int release = 1; release <= 2; release++) {
            deploy("v" + release);
            report(release, "passed: true, assumeLive: true").ok();
            apps.awaitCheck("dev", "web", "smoke", "passed");
        }
        shop.in("dev").post("rollback?app=web&reason=slow").committed();

        apps.deploy("dev", "release=web/2").committed();
        assertHeld("smoke", "web/2");
    }

    @Test
    void aTagThatAnEarlierReleaseHadTellsNothingWhileThatMayStillRun() {
        declare(TAG, false);
        bringLive("1.0");
        assertThat(apps.deploy("staging", "app=web").committed().each("/warnings", ""))
                .isEmpty();

        shop.commit("apps/web/dev.yaml", Documents.configMap("second"));
        deploy("1.0");
        assertHeld("live", "web/1 has the same tag");

        deploy("2.0");
        apps.awaitCheck("dev", "web", "live", "running");
        shop.commit("apps/web/dev.yaml", Documents.configMap("third"));
        deploy("1.0");
        assertThat(shop.in("dev").get("checks/web/live").ok().at("/unconfirmed"))
                .contains("web/2 has the same tag");

        bringLive("3.0");
        site.serve("/version", 200, "1.0");
        shop.commit("apps/web/dev.yaml", Documents.configMap("fourth"));
        deploy("1.0");
        assertThat(apps.awaitCheck("dev", "web", "live", "passed").at("/attempts/0/assumedLive"))
                .isEqualTo("false");
    }

    @Test
    void aFirstReleaseWhoseTagIsThereAtOnceNeedsSomeonesWord() {
        site.serve("/version", 200, "1.0");
        declare(TAG + ", " + E2E, false);
        deploy("1.0");

        apps.awaitCheck("dev", "web", "live", "error");
        report(1, "passed: true").refused(409, "The tag was there at once");
        String page = "/environments/dev/checks/web/live";
        Html.get(shop, "author", page).says("Release 1 is live: start its checks");
        Html.post(shop, "author", page, "release", "1", "assumeLive", "true");
        apps.awaitCheck("dev", "web", "live", "passed");
        report(1, "passed: true").ok();
    }

    @Test
    void aReleaseThatComesBackHasToBeSeenAgainBeforeItIsTested() {
        declare(TAG + ", " + E2E, false);
        bringLive("1.0");
        report(1, "passed: false").ok();
        bringLive("2.0");

        apps.deploy("dev", "release=web/1").committed();
        report(1, "passed: true").refused(409, "not known to be live");
        apps.awaitCheck("dev", "web", "live", "running");
        site.serve("/version", 200, "1.0");
        apps.awaitCheck("dev", "web", "live", "passed");
        report(1, "passed: true").ok();
    }

    @Test
    void aReleaseThatComesBackWithEveryPassIsSeenAgainBeforeAnotherTest() {
        declare(TAG + ", " + E2E, false);
        bringLive("1.0");
        report(1, "passed: true").ok();
        bringLive("2.0");
        apps.deploy("dev", "release=web/1").committed();

        shop.refusal(409, () -> report(1, "passed: false"), "live has to pass again. Rerun it.");

        Terminal job = Terminal.in(Scratch.folder("job")).as("runner", shop);
        job.run("check run web/1 e2e -e dev --timeout 0s -- touch tested").ends(6);
        assertThat(job.folder().resolve("tested")).doesNotExist();
        apps.awaitCheck("dev", "web", "live", "running");
        site.serve("/version", 200, "1.0");
        job.run("check run web/1 e2e -e dev -- touch tested").ok("passed");
    }

    @Test
    void aReleaseThatWasNeverLiveDoesNotShowThatTheUnknownVersionHasGone() {
        site.serve("/version", 200, "1.0");
        declare(TAG, false);
        deploy("1.1");
        apps.awaitCheck("dev", "web", "live", "running");

        deploy("1.0");

        assertThat(apps.awaitCheck("dev", "web", "live", "error").at("/attempts/0/summary"))
                .contains("The tag was there at once");
    }

    @Test
    void anOutageDoesNotShowThatTheTagIsNew() {
        site.serve("/version", 503, "");
        declare(TAG, false);
        deploy("1.0");
        Awaitility.await().until(() -> site.requests().size() > 1);

        site.serve("/version", 200, "1.0");

        assertThat(apps.awaitCheck("dev", "web", "live", "error").at("/attempts/0/summary"))
                .contains("The tag was there at once");
    }

    @Test
    void aRollbackKeepsItsPassButDoesNotShowThatTheBadReleaseHasGone() {
        declare(TAG, false);
        bringLive("1.0");
        bringLive("2.0");
        shop.in("dev").post("rollback?app=web&reason=slow").committed();
        assertThat(apps.status("web").at("/environments/dev/state")).isEqualTo("proven");

        shop.commit("apps/web/dev.yaml", Documents.configMap("fixed"));
        deploy("2.0");
        assertHeld("live", "web/2 has the same tag");
    }

    @Test
    void theTimeForAReportDoesNotRunWhileNoneIsTaken() {
        declare("{name: e2e, reported: {timeout: 1s}}", false);
        deploy("1");

        assertHeld("e2e", "web/1");
    }

    @Test
    void anAppMayVouchForEveryReleaseAndReviewersAreTold() {
        site.serve("/page", 200, "");
        declare(SMOKE, true);
        deploy("1");

        apps.awaitCheck("dev", "web", "smoke", "passed");
        report(1, "passed: true").ok();
        assertThat(apps.deploy("staging", "app=web").committed().at("/warnings/0"))
                .contains("only assumed to be live");
    }

    /** The runner is asked directly, since it records an attempt before it returns. */
    private void assertHeld(String check, String why) {
        RunningApp running =
                RunningApp.in(shop.project().latest().environment("dev"), "web").orElseThrow();
        shop.service()
                .bean(CheckRunner.class)
                .consider(running, DeclaredChecks.in(running.state()).require("web", check), () -> {});
        assertThat(shop.in("dev").get("checks/web/" + check).ok().at("/state")).isEqualTo("waiting");
        apps.deploy("staging", "release=" + running.release()).refused(409, "Nothing shows when", why);
    }

    private Reply report(int release, String fields) {
        return shop.in("dev").as("runner").put("checks/web/e2e", "{release: %d, %s}".formatted(release, fields));
    }

    private Reply rerun(String check, String query) {
        return shop.in("dev").post("checks/web/" + check + "/rerun?" + query);
    }

    private void declare(String checks, boolean assumeLive) {
        shop.commit(Apps.withImage(
                "web",
                registry.repository("web"),
                "",
                "environments: {dev: {assumeLive: %s, checks: [%s]}, staging: {}}"
                        .formatted(assumeLive, checks.replace("%s", site.url()))));
    }

    /** The site shows the tag once it has been asked for it in vain. */
    private void bringLive(String tag) {
        int asked = site.requests().size();
        deploy(tag);
        Awaitility.await().until(() -> site.requests().size() > asked + 1);
        site.serve("/version", 200, tag);
        apps.awaitCheck("dev", "web", "live", "passed");
    }

    private void deploy(String tag) {
        registry.push("web", tag, tag);
        apps.release("web", "image=" + registry.repository("web") + ":" + tag).is(201);
        apps.deploy("dev", "app=web").committed();
    }
}
