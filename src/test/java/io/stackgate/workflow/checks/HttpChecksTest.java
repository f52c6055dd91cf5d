package io.stackgate.workflow.checks;

import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.outside.transfer.ListedAddress;
import io.stackgate.testing.Allowed;
import io.stackgate.testing.Apps;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import io.stackgate.testing.Site;
import io.stackgate.testing.StandInRegistry;
import io.stackgate.testing.TestProject;
import io.stackgate.workflow.automation.CheckScheduler;
import io.stackgate.workflow.write.releases.DeclaredChecks;
import io.stackgate.workflow.write.releases.RunningApp;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Checks that the service runs itself, by the example of a URL. */
class HttpChecksTest {
    private static final String TOKEN = "a-token-of-the-operator";

    private final StandInRegistry registry = new StandInRegistry();
    private final Site site = new Site();
    private final Site other = new Site();
    private final TestProject shop = Service.shared()
            .mirrored(Allowed.NOTHING
                    .reaching(registry.setting())
                    .checking(
                            "dev",
                            new ListedAddress(site.url() + "/open", null),
                            new ListedAddress(site.url() + "/private", "Bearer " + TOKEN)))
            .withShop();
    private final Apps apps = new Apps(shop);

    @AfterEach
    void stop() {
        registry.close();
        site.close();
        other.close();
    }

    @Test
    void theTagTellsThatTheReleaseIsLiveAndOtherChecksWaitForThat() {
        site.serve("/open/version", 200, "version 1.10");
        declare("{name: e2e, reported: {}}, {name: live, http: {url: '%s/open/version', contains: '{tag}'}}");
        deploy("1.1");
        Awaitility.await().until(() -> site.requests().size() >= 2);
        apps.report("dev", "web", "e2e", "1", true).refused(409, "not known to be live");
        apps.report("dev", "web", "live", "1", true).refused(409, "takes no report");

        site.serve("/open/version", 200, "version v1.1.");
        apps.awaitCheck("dev", "web", "live", "passed");
        apps.report("dev", "web", "e2e", "1", true).ok();
        apps.deploy("staging", "app=web").committed();
    }

    @Test
    void aRedirectGoesOnlyToAListedAddressAndCredentialsStayWithTheirs() {
        site.serve("/private/in", 302, "/open/out");
        site.serve("/open/out", 302, other.url() + "/open?key=hidden");
        declare("{name: smoke, http: {url: '%s/private/in'}}");
        deploy("1");

        assertThat(apps.awaitCheck("dev", "web", "smoke", "error").at("/attempts/0/summary"))
                .contains("dev.checks.addresses")
                .doesNotContain("hidden");
        assertThat(site.requests()).containsExactly("/private/in Bearer " + TOKEN, "/open/out");
        assertThat(other.requests()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"/opened", "/open/../admin", "/open/%2e%2e/admin", "/open/..;/admin", "/"})
    void aPathOutsideTheListIsNotAsked(String path) {
        declare("{name: smoke, http: {url: '%s" + path + "'}}");
        deploy("1");

        apps.awaitCheck("dev", "web", "smoke", "error");
        assertThat(site.requests()).isEmpty();
    }

    @Test
    void aFailureKeepsNoSecretAndARerunKeepsTheFailure() {
        site.serve("/private/page", 200, "You sent " + TOKEN);
        declare("{name: smoke, http: {url: '%s/private/page', contains: fine, timeout: 0s}}");
        deploy("1");
        apps.awaitCheck("dev", "web", "smoke", "failed");
        assertThat(Programs.git(shop.git().path(), "log", "-p", "stackgate/deployments/dev")
                        .succeeded()
                        .output())
                .contains("answered without")
                .doesNotContain(TOKEN, "You sent");

        site.serve("/private/page", 200, "fine");
        shop.in("dev").post("checks/web/smoke/rerun").ok();
        Reply history = apps.awaitCheck("dev", "web", "smoke", "passed");
        assertThat(history.each("/attempts", "/state")).containsExactly("passed", "failed");
        assertThat(history.at("/attempts/0/by")).isEqualTo("author");
    }

    @Test
    void aNewerReleaseCutsItOffAndItsPassProvesNothingForTheOlder() {
        declare("{name: smoke, http: {url: '%s/open/page'}}");
        deploy("1");
        apps.awaitCheck("dev", "web", "smoke", "running");
        deploy("2");
        site.serve("/open/page", 200, "");

        apps.awaitCheck("dev", "web", "smoke", "passed");
        shop.refusal(409, () -> apps.deploy("staging", "release=web/1"), "smoke was cut off");
    }

    @Test
    void twoReplicasRunItOnceAndOneThatStopsHasNotPassed() {
        declare("{name: smoke, http: {url: '%s/open/page'}}");
        try (Service replica = shop.service().replica()) {
            Apps there = new Apps(shop.on(replica));
            registry.push("web", "1", "1");
            there.release("web", "image=" + registry.repository("web") + ":1").is(201);
            there.deploy("dev", "app=web").committed();
            there.awaitCheck("dev", "web", "smoke", "running");
            RunningApp running = RunningApp.in(shop.project().latest().environment("dev"), "web")
                    .orElseThrow();
            shop.service()
                    .bean(CheckRunner.class)
                    .consider(running, DeclaredChecks.in(running.state()).require("web", "smoke"), () -> {});
            assertThat(shop.in("dev").get("checks/web/smoke").ok().each("/attempts", "/state"))
                    .containsExactly("running");
        }
        shop.refusal(409, () -> apps.deploy("staging", "app=web"), "smoke was cut off");

        site.serve("/open/page", 200, "");
        assertThat(apps.awaitCheck("dev", "web", "smoke", "passed").each("/attempts", "/state"))
                .containsExactly("passed", "cut-off");
    }

    @Test
    void anAttemptThatACrashHasLeftOpenIsCutOffAndBegunAgain() {
        declare("{name: smoke, http: {url: '%s/open/page', timeout: 20s}}");
        deploy("1");
        apps.awaitCheck("dev", "web", "smoke", "running");
        shop.restart();
        shop.project().latest();
        shop.service().bean(CheckScheduler.class).wake(shop.project());

        Awaitility.await()
                .untilAsserted(() -> assertThat(
                                shop.in("dev").get("checks/web/smoke").ok().each("/attempts", "/state"))
                        .containsExactly("running", "cut-off"));
    }

    private void declare(String checks) {
        shop.commit(Apps.withImage(
                "web",
                registry.repository("web"),
                "",
                "environments: {dev: {assumeLive: true, checks: [" + checks.replace("%s", site.url())
                        + "]}, staging: {}}"));
    }

    private void deploy(String tag) {
        registry.push("web", tag, tag);
        apps.release("web", "image=" + registry.repository("web") + ":" + tag).is(201);
        apps.deploy("dev", "app=web").committed();
    }
}
