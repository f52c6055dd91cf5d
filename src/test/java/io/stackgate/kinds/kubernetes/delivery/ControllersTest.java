package io.stackgate.kinds.kubernetes.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.Cluster;
import io.stackgate.testing.Kubelet;
import io.stackgate.testing.TestProject;
import java.time.Duration;
import java.util.Locale;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Waits, hooks and Jobs, against the real controllers. */
class ControllersTest {
    private final Deployed dev = Deployed.in(Cluster.withControllers());
    private final TestProject shop = dev.project();
    private final Kubelet node = new Kubelet(dev.cluster(), dev.namespace());

    @AfterEach
    void stop() {
        node.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"Deployment", "StatefulSet"})
    void aWaitNeedsTheNewPodsAndSaysWhyTheyDoNotStart(String kind) {
        String wait = "wait: [{resource: %s/web, namespace: %s, condition: Available, timeoutSeconds: %%d}]"
                .formatted(kind.toLowerCase(Locale.ROOT), dev.namespace());
        dev.desire("web", dev.direct(wait.formatted(90)), workload(kind, "web:1"))
                .converge();
        assertThat(shop.status("dev", "web").path("reason").stringValue()).doesNotContain("accepted");

        dev.desire("web", dev.direct(wait.formatted(5)), workload(kind, "web:broken"));

        assertThat(dev.reason("converge", "failed"))
                .contains("finish its rollout", "\nPod ", "ImagePullBackOff: no such tag");
        assertThat(shop.state("dev", "web")).isEqualTo("READY");
    }

    @Test
    void hooksRunInOrderAndOnceForEachRelease() {
        release(
                "1",
                job("name: setup", "pre-install", "setup:1", ""),
                job("name: a-second", "pre-install,pre-upgrade, helm.sh/hook-weight: '5'", "second:1", ""),
                job(
                        "generateName: migrate-",
                        "pre-install,pre-upgrade, helm.sh/hook-weight: '-1', helm.sh/hook-delete-policy: hook-succeeded",
                        "migrate:1",
                        "ttlSecondsAfterFinished: 0,"),
                job("name: announce", "post-install", "announce:1", ""),
                job("name: wipe", "pre-delete", "wipe:1", ""));
        assertThat(dev.reason("plan", "clean")).contains("4 hooks to run");
        dev.converge();
        assertThat(node.started()).containsExactly("migrate:1", "setup:1", "second:1", "announce:1");
        assertThat(dev.names("jobs")).containsExactly("a-second", "announce", "setup");

        dev.kubectl("delete", "configmap/app", "job/setup");
        assertThat(dev.reason("verify", "drifted")).contains("ConfigMap").doesNotContain("Job");
        dev.converge();
        assertThat(node.started()).hasSize(4);

        release(
                "2",
                job("name: setup", "pre-install", "setup:2", ""),
                job("name: a-second", "pre-install,pre-upgrade", "second:2", ""));
        dev.converge();
        assertThat(node.started().subList(4, node.started().size())).containsExactly("second:2");
    }

    @Test
    void aFailedHookStopsTheReleaseAndARetryRepeatsOnlyWhatFailed() {
        release("1", job("name: migrate", "pre-upgrade", "migrate:1", ""));
        dev.converge();
        String good = shop.desired("dev");
        release("2", job("name: migrate", "pre-upgrade", "migrate:broken", ""));
        assertThat(dev.reason("converge", "failed")).contains("pre-upgrade hook Job", "ended with 3");
        assertThat(dev.field("configmap/app", ".data.value")).isEqualTo("v1");

        release(
                "3",
                job("name: migrate", "pre-upgrade", "migrate:3", ""),
                job("name: check", "post-upgrade, helm.sh/hook-delete-policy: hook-failed", "check:broken", ""));
        dev.reason("converge", "failed");
        dev.reason("converge", "failed");
        assertThat(node.started()).containsExactly("migrate:broken", "migrate:3", "check:broken", "check:broken");
        assertThat(dev.names("jobs")).containsExactly("migrate");

        dev.rollBackTo(good).converge();
        assertThat(node.started()).endsWith("migrate:1");
        assertThat(dev.field("configmap/app", ".data.value")).isEqualTo("v1");
    }

    @Test
    void aChangedJobIsReplacedAndOneThatHasExpiredIsNoDrift() {
        dev.desire("seed", dev.direct(""), job("name: seed", "", "seed:1", "")).converge();
        Awaitility.await()
                .atMost(Duration.ofMinutes(1))
                .until(() -> !node.started().isEmpty());
        dev.desire("seed", dev.direct(""), job("name: seed", "", "seed:2", "ttlSecondsAfterFinished: 0,"));
        assertThat(dev.reason("plan", "clean")).contains("1 to change");
        dev.converge();
        Awaitility.await()
                .atMost(Duration.ofMinutes(1))
                .until(() -> dev.names("jobs").isEmpty());

        shop.run("dev", "verify", "clean");
        shop.run("dev", "reconcile?unit=seed", "clean");

        assertThat(dev.names("jobs")).isEmpty();
        assertThat(node.started()).containsExactly("seed:1", "seed:2");
    }

    private void release(String version, String... hooks) {
        dev.desire(
                "web",
                dev.direct("prune: true"),
                Stream.concat(Stream.of(Deployed.settings("app", "v" + version)), Stream.of(hooks))
                        .toArray(String[]::new));
    }

    /** {@code hook} has the events and, after a comma and a space, further annotations. */
    private static String job(String name, String hook, String image, String fields) {
        String annotations = hook.isEmpty() ? "" : hook.replaceFirst("^([\\w,-]+?)(, |$)", "helm.sh/hook: '$1'$2");
        return "apiVersion: batch/v1\nkind: Job\nmetadata: {%s, annotations: {%s}}\nspec: {%s backoffLimit: 0, template: {spec: {restartPolicy: Never, containers: [{name: main, image: '%s'}]}}}\n"
                .formatted(name, annotations, fields, image);
    }

    private static String workload(String kind, String image) {
        return "apiVersion: apps/v1\nkind: %s\nmetadata: {name: web}\nspec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: main, image: '%s'}]}}}\n"
                .formatted(kind, image);
    }
}
