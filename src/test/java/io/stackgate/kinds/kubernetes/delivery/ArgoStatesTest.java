package io.stackgate.kinds.kubernetes.delivery;

import static io.stackgate.testing.Documents.configMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.Apps;
import io.stackgate.testing.Cluster;
import io.stackgate.testing.Documents;
import io.stackgate.testing.Reply;
import io.stackgate.testing.TestProject;
import java.time.Duration;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The states of an Application, written by the test into a real API server. No controller runs. */
class ArgoStatesTest {
    private static final String SOURCE = "{source: {path: materialized/web}}";
    private static final String APP_SOURCE = "{source: {path: materialized/web/app}}";

    private final Deployed dev = Deployed.create();
    private final TestProject shop = dev.project();

    @BeforeAll
    static void defineApplications() {
        ArgoCd.define(Cluster.shared());
    }

    @ParameterizedTest
    @CsvSource({"Synced, Missing", "Unknown, Healthy", "OutOfSync, Progressing"})
    void anythingShortOfSyncedAndHealthyIsPendingUntilTheTimeout(String sync, String health) {
        report(desire(1, "a"), sync, health);

        assertThat(dev.reason("converge", "failed")).contains("within 1 s", sync + " and " + health, "timeoutSeconds");
        dev.receipt("web").is(404);
    }

    @Test
    void anotherVersionOfTheUnitProvesNothing() {
        String earlier = desire(1, "a");
        desire(1, "b");
        report(earlier, "Synced", "Healthy");

        assertThat(dev.reason("converge", "failed")).contains("does not hold this version of the Unit");
        dev.receipt("web").is(404);
    }

    @Test
    void degradedFailsWithoutWaiting() {
        report(desire(600, "a"), "Synced", "Degraded");

        assertThat(dev.reason("plan", "clean")).contains("would fail");
        assertThat(dev.reason("converge", "failed"))
                .contains("Synced and Degraded")
                .doesNotContain("within");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        materialized/other | Synced    | Healthy  | {}                                                           | delivers the path
        materialized/web   | Synced    | Healthy  | {phase: Running}                                             | within 1 s
        materialized/web   | Synced    | Healthy  | {phase: Failed, message: hook, syncResult: {revision: NOW}}  | last sync failed
        materialized/web   | Synced    | Healthy  | {phase: Failed, syncResult: {resources: [{hookType: PostSync, hookPhase: Failed}]}} | within 1 s
        materialized/web   | OutOfSync | Degraded | {phase: Succeeded}                                           | within 1 s
        """)
    void thePathAndTheLastSyncHaveToBeRightAndAnEarlierVersionFailsNothing(
            String path, String sync, String health, String operation, String words) {
        String revision = desire(1, "a");
        application(
                "{source: {path: " + path + "}}",
                status(revision, sync, health)
                        .replaceFirst(
                                "}$", ", operationState: " + operation.replace("NOW", "'" + revision + "'") + "}"));

        assertThat(dev.reason("converge", "failed")).contains(words);
        dev.receipt("web").is(404);
    }

    @Test
    void aCheckCountsOnlyOnceTheApplicationRunsItsRelease() {
        Apps apps = new Apps(shop);
        shop.commit(Apps.plain("web", """
                delivery: %s
                environments: {dev: {checks: [{name: e2e, reported: {}}]}, staging: {}}
                """.formatted(observed(1))));
        apps.release("web", "").is(201);
        String first = apps.deploy("dev", "app=web").committed().revision();
        apps.report("dev", "web", "e2e", "1", true).refused(409);
        application(APP_SOURCE, status(first, "Synced", "Healthy"));
        dev.converge();
        apps.deploy("staging", "app=web").refused(409, "e2e");
        apps.report("dev", "web", "e2e", "1", true).ok();

        apps.deploy("dev", "release=" + apps.next("web", "2")).committed();
        assertThat(dev.reason("converge", "failed")).contains("does not hold this version");
        apps.report("dev", "web", "e2e", "2", true).refused(409);

        apps.deploy("staging", "app=web").committed();
        assertThat(apps.running("staging", "web")).isEqualTo("1");
    }

    @Test
    void severalSourcesAreRefused() {
        application("{sources: [{path: a}, {path: b}]}", status(desire(600, "a"), "Synced", "Healthy"));

        assertThat(dev.reason("converge", "failed")).contains("does not have a single source");
    }

    @Test
    void aLaterCommitWithTheSameUnitIsExactAndIsTheOneRecorded() {
        desire(600, "a");
        Reply run = shop.in("dev").post("reconcile?unit=web").is(202);
        awaitLog(run, "does not exist");
        application(SOURCE, "{}");
        awaitLog(run, "has no status yet");

        shop.apply(Documents.plain("other", "blue")).committed();
        String later = shop.desired("dev");
        shop.apply(Documents.plain("third", "green")).committed();
        report(later, "Synced", "Healthy");
        Awaitility.await()
                .atMost(Duration.ofMinutes(1))
                .until(() -> shop.state("dev", "web").equals("CLEAN"));

        assertThat(dev.receipt("web").at("/status/result/observed/desiredRevision"))
                .isEqualTo(later);
        assertThat(dev.field("application/web", ".operation")).isEmpty();
    }

    @Test
    void verificationReportsDriftAndTeardownNeedsTheApplicationGone() {
        String revision = desire(600, "a");
        report(revision, "Synced", "Healthy");
        dev.converge();
        shop.run("dev", "verify", "clean");
        report(revision, "OutOfSync", "Healthy");
        assertThat(dev.reason("verify", "drifted")).contains("OutOfSync and Healthy");
        application(SOURCE, "{}");
        assertThat(dev.reason("verify", "drifted")).contains("no status");

        assertThat(dev.delete("web").reason("converge", "waiting")).contains("still exists");
        dev.kubectl("delete", "application/web");

        assertThat(dev.converge().at("/units/0/outcome")).isEqualTo("deleted");
    }

    @ParameterizedTest
    @CsvSource({"kubernetes, kubeContext, kube-contexts", "api, argocdContext, argocd-contexts"})
    void anObserverReachesOnlyItsEnvironmentsContexts(String access, String field, String setting) {
        dev.desire(
                "web",
                "{mode: external, observer: {type: argocd, access: %s, %s: default, application: web, applicationNamespace: argocd}}"
                        .formatted(access, field),
                configMap("a"));

        assertThat(dev.reason("converge", "failed")).contains("may not be used in this environment", setting);
    }

    /** Returns the desired commit. */
    private String desire(int timeoutSeconds, String object) {
        dev.desire("web", observed(timeoutSeconds), configMap(object));
        return shop.desired("dev");
    }

    private String observed(int timeoutSeconds) {
        return "{mode: external, observer: {type: argocd, access: kubernetes, application: web, applicationNamespace: %1$s, kubeContext: %1$s, timeoutSeconds: %2$d}}"
                .formatted(dev.namespace(), timeoutSeconds);
    }

    private void report(String revision, String sync, String health) {
        application(SOURCE, status(revision, sync, health));
    }

    private static String status(String revision, String sync, String health) {
        return "{sync: {status: %s, revision: '%s'}, health: {status: %s}}".formatted(sync, revision, health);
    }

    private void application(String spec, String status) {
        dev.cluster()
                .apply(
                        "apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {name: web, namespace: %s}\nspec: %s\nstatus: %s\n"
                                .formatted(dev.namespace(), spec, status));
    }

    private void awaitLog(Reply run, String words) {
        Awaitility.await()
                .atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(shop.log(run)).contains(words));
    }
}
