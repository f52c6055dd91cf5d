package io.stackgate.kinds.checks;

import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.Allowed;
import io.stackgate.testing.Apps;
import io.stackgate.testing.Cluster;
import io.stackgate.testing.Documents;
import io.stackgate.testing.Kubelet;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Scratch;
import io.stackgate.testing.Service;
import io.stackgate.testing.StandInRegistry;
import io.stackgate.testing.TestProject;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Against a real API server with its controllers. No container can run here, so a script in front of kubectl gives the logs. */
class JobCheckTest {
    private static final String TESTS = """
            apiVersion: batch/v1
            kind: Job
            metadata: {name: smoke}
            spec:
              backoffLimit: 0
              ttlSecondsAfterFinished: 0
              template: {spec: {restartPolicy: Never, containers: [{name: main, image: '%s', envFrom: [{secretRef: {name: sealed}}]}]}}
            """;

    private final Cluster cluster = Cluster.withControllers();
    private final String namespace = cluster.namespace();
    private final Kubelet node = new Kubelet(cluster, namespace);
    private final StandInRegistry registry = new StandInRegistry();
    private final String image = registry.repository("web");
    private final TestProject shop = Service.shared()
            .mirrored(Allowed.NOTHING
                    .reaching(registry.setting())
                    .in("dev", Set.of("KubernetesManifests"), Set.of(cluster.context()), variables()))
            .withShop();
    private final Apps apps = new Apps(shop);

    @AfterEach
    void stop() {
        node.close();
        registry.close();
    }

    @Test
    void aJobRunsForEachReleaseOnceThatIsDeliveredWithItsImageAndLeavesNothing() {
        shop.commit("tests/smoke.yaml", TESTS.formatted(image + ":any"));
        shop.commit(Apps.withImage(
                "web",
                image,
                "",
                "namespace: %s\ndelivery: {mode: direct, kubeContext: %s}\nenvironments: {dev: {checks: [{name: smoke, job: {path: tests}}]}}"
                        .formatted(namespace, cluster.context())));
        cluster.kubectl(
                "create",
                "secret",
                "generic",
                "sealed",
                "--namespace=" + namespace,
                "--from-literal=key=unsealed-here");
        for (String tag : List.of("1", "2")) {
            String pinned = deploy(tag);
            assertThat(shop.in("dev").get("checks/web/smoke").ok().at("/waitsFor"))
                    .contains("not delivered");
            shop.run("dev", "converge", "clean");
            assertThat(apps.awaitCheck("dev", "web", "smoke", "passed").at("/attempts/0/log"))
                    .contains("<b>12 passed</b> with *** and ***")
                    .doesNotContain("the-password", "unsealed-here");
            assertThat(node.started()).filteredOn(pinned::equals).hasSize(2);
        }
        Awaitility.await().until(() -> cluster.names(namespace, "jobs").isEmpty());

        shop.commit("tests/smoke.yaml", TESTS.formatted("tests:broken").replace("sealed", "forbidden"));
        shop.in("dev").post("checks/web/smoke/rerun").ok();
        assertThat(apps.awaitCheck("dev", "web", "smoke", "failed").at("/attempts/0/summary"))
                .contains("failed", "ended with 3");
        assertThat(apps.awaitCheck("dev", "web", "smoke", "failed").at("/attempts/0/log"))
                .contains("is not kept")
                .doesNotContain("12 passed");
    }

    @Test
    void aChartsOwnTestsRunAndNeverReplaceWhatTheyDidNotMake() {
        Programs.require("helm");
        String hook = "annotations: {helm.sh/hook: test}";
        shop.commit(Map.of(
                "chart/Chart.yaml",
                "{apiVersion: v2, name: web, version: 1.0.0}",
                "chart/templates/web.yaml",
                Documents.deployment("web", "0", 1).replace("registry.example.test/web", image),
                "chart/templates/tests/data.yaml",
                "{apiVersion: v1, kind: ConfigMap, metadata: {name: data, " + hook + "}}",
                "chart/templates/tests/pod.yaml",
                "{apiVersion: v1, kind: Pod, metadata: {name: '{{ .Release.Name }}-test', " + hook
                        + "}, spec: {restartPolicy: Never, containers: [{name: main, image: '" + image + "'}]}}"));
        shop.commit(Apps.file(
                "web",
                "helm: {path: chart}\nnamespace: %s\nimages: [{repository: '%s'}]\nenvironments: {dev: {assumeLive: true, checks: [{name: chart, job: {helmTests: true}}]}, staging: {assumeLive: true, checks: [{name: chart, job: {helmTests: true}}]}}"
                        .formatted(namespace, image)));
        cluster.kubectl("create", "configmap", "data", "--namespace=" + namespace, "--from-literal=owner=someone");
        String pinned = deploy("1");
        assertThat(apps.awaitCheck("dev", "web", "chart", "error").at("/attempts/0/summary"))
                .contains("already exists");
        assertThat(cluster.field(namespace, "configmap/data", ".data.owner")).isEqualTo("someone");

        cluster.kubectl("delete", "configmap", "data", "--namespace=" + namespace);
        shop.in("dev").post("checks/web/chart/rerun").ok();
        assertThat(apps.awaitCheck("dev", "web", "chart", "passed").at("/attempts/0/summary"))
                .contains("web-test-");
        assertThat(node.started()).containsExactly(pinned);
        assertThat(cluster.names(namespace, "configmaps")).noneMatch(name -> name.endsWith("data"));

        apps.deploy("staging", "app=web").committed();
        assertThat(apps.awaitCheck("staging", "web", "chart", "error").at("/attempts/0/summary"))
                .contains("staging.checks.kube-contexts");
    }

    private String deploy(String tag) {
        String digest = registry.push("web", tag, tag);
        apps.release("web", "image=" + image + ":" + tag).is(201);
        apps.deploy("dev", "app=web").committed();
        return image + ":" + tag + "@" + digest;
    }

    private Map<String, String> variables() {
        Path script = Scratch.file(
                "kubectl",
                "#!/bin/sh\n[ \"$2\" = get ] && grep -qs '\"Secret\".*forbidden' \"${6#--filename=}\" && exit 1\n[ \"$2\" = logs ] && exec echo \"<b>12 passed</b> with $PASSWORD and unsealed-here\"\nexec '"
                        + Programs.require("kubectl") + "' \"$@\"\n");
        assertThat(script.toFile().setExecutable(true)).isTrue();
        Map<String, String> variables = new HashMap<>(cluster.variables());
        variables.putAll(Map.of("PATH", script.getParent() + ":/usr/bin:/bin", "PASSWORD", "the-password"));
        return variables;
    }
}
