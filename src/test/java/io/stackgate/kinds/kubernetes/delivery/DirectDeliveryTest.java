package io.stackgate.kinds.kubernetes.delivery;

import static io.stackgate.kinds.kubernetes.delivery.Deployed.definition;
import static io.stackgate.kinds.kubernetes.delivery.Deployed.settings;
import static io.stackgate.testing.Documents.configMap;
import static io.stackgate.testing.Documents.deployment;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.Cluster;
import io.stackgate.testing.Documents;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Scratch;
import io.stackgate.testing.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class DirectDeliveryTest {
    private final Deployed dev = Deployed.create("unknown", "renamed");
    private final Cluster cluster = dev.cluster();
    private final TestProject shop = dev.project();

    @Test
    void deliversEveryFileWithNamespacesAndDefinitionsFirst() {
        String fresh = cluster.unusedName();
        String group = fresh + ".example.test";
        shop.commit(Map.of(
                "web/a/widget.yaml",
                "apiVersion: %s/v1\nkind: Widget\nmetadata: {name: w, namespace: %s}\nspec: {mode: 0o644, size: 1e+06}\n"
                        .formatted(group, fresh),
                "web/a/b/deep.yml",
                settings("deep", "one"),
                "web/.kube/config.yaml",
                "apiVersion: v1\nkind: List\nitems: [{apiVersion: v1, kind: ConfigMap, metadata: {name: listed}}]\n",
                "web/z.yaml",
                definition(group, "Widget", "v1") + "---\napiVersion: v1\nkind: Namespace\nmetadata: {name: " + fresh
                        + "}\n"));
        dev.desireFolder("web", "{type: plain}", dev.direct(""));

        assertThat(dev.reason("plan", "clean")).contains("5 to create, 0 to change, 0 to prune");
        assertThat(dev.names("configmaps")).isEmpty();
        dev.converge();

        assertThat(dev.names("configmaps")).containsExactly("deep", "listed");
        assertThat(cluster.field(fresh, "widgets." + group + "/w", ".spec"))
                .isEqualTo("{\"mode\":420,\"size\":1000000}");
        assertThat(dev.field("configmap/deep", ".metadata.managedFields[*]['manager','operation']"))
                .isEqualTo("gitopsctr-dev-web Apply");
        JsonNode rendered = shop.in("dev").get("units/web").json().at("/spec/materialization");
        JsonNode applied = dev.receipt("web").json().at("/status/result/applied");
        assertThat(applied.get("manifestDigest")).isEqualTo(rendered.get("digest"));
        assertThat(applied.get("inventory")).isEqualTo(rendered.at("/metadata/inventory"));
        assertThat(shop.run("dev", "verify", "clean").at("/units/0/outcome")).isEqualTo("in-sync");
    }

    @Test
    void aFieldThatSomeoneElseOwnsIsNeverForced() {
        dev.desire("web", dev.direct("prune: true"), deployment("web", "1.4", 2), configMap("old"))
                .converge();
        dev.kubectl("scale", "deployment/web", "--replicas=7");
        assertThat(dev.reason("verify", "drifted"))
                .contains("Changed: Deployment " + dev.namespace() + "/web.", ".spec.replicas");

        dev.desire("web", dev.direct("prune: true"), deployment("web", "1.5", 2), configMap("new"));

        assertThat(dev.reason("plan", "failed")).contains(".spec.replicas", "never forces");
        assertThat(dev.reason("converge", "failed"))
                .contains("could not apply Deployment " + dev.namespace() + "/web in", ".spec.replicas", "never forces")
                .doesNotContain("--force-conflicts");
        assertThat(dev.field("deployment/web", ".spec.replicas")).isEqualTo("7");
        assertThat(dev.names("configmaps")).containsExactly("new", "old");
        assertThat(shop.state("dev", "web")).isEqualTo("READY");
    }

    @Test
    void prunesOnlyWhenAskedOnlyAfterItsWaitsAndOnlyWhatTheReceiptListed() {
        dev.kubectl("create", "configmap", "foreign");
        dev.desire("web", dev.direct(""), configMap("unpruned"), configMap("old"))
                .converge();
        dev.desire("web", dev.direct(""), configMap("old")).converge();
        dev.desire(
                "web",
                dev.direct(
                        "prune: true, wait: [{resource: deployment/web, namespace: %s, condition: Ready, timeoutSeconds: 2}]"
                                .formatted(dev.namespace())),
                deployment("web", "1.4", 1));

        assertThat(dev.reason("plan", "clean")).contains("1 to create, 0 to change, 1 to prune");
        assertThat(dev.reason("converge", "failed"))
                .contains("deployment/web", "finish its rollout within 2 s", "nothing was pruned");
        assertThat(dev.names("configmaps")).contains("old");

        dev.kubectl(
                "patch",
                "deployment/web",
                "--subresource=status",
                "--type=merge",
                "--patch={\"status\":{\"observedGeneration\":1,\"replicas\":1,\"updatedReplicas\":1,\"readyReplicas\":1,\"availableReplicas\":1}}");
        assertThat(dev.reason("converge", "failed")).contains("become Ready within 2 s");
        dev.kubectl(
                "patch",
                "deployment/web",
                "--subresource=status",
                "--type=merge",
                "--patch={\"status\":{\"conditions\":[{\"type\":\"Ready\",\"status\":\"True\"}]}}");
        dev.converge();

        assertThat(dev.names("configmaps")).containsExactly("foreign", "unpruned");
    }

    @Test
    void anObjectThatSomeoneElseHasMadeUnderTheSameNameIsNotPruned() {
        dev.desire("web", dev.direct("prune: true"), configMap("kept"), Deployed.settings("taken", "ours"))
                .converge();
        dev.kubectl("delete", "configmap", "taken");
        dev.kubectl("create", "configmap", "taken", "--from-literal=value=theirs");

        dev.desire("web", dev.direct("prune: true"), configMap("kept"));

        assertThat(dev.reason("plan", "clean")).contains("0 to prune");
        assertThat(dev.converge().at("/warnings/0")).contains("taken", "someone else's");
        assertThat(dev.names("configmaps")).contains("taken");
    }

    @Test
    void anotherSpellingOfAnObjectDoesNotPruneIt() {
        String group = dev.namespace() + ".example.test";
        String widget = "apiVersion: " + group + "/%s\nkind: Widget\nmetadata: {name: %s}\nspec: {size: 1}\n";
        dev.desire(
                        "web",
                        dev.direct("prune: true"),
                        definition(group, "Widget", "v1", "v1beta1"),
                        widget.formatted("v1beta1", "kept"),
                        widget.formatted("v1beta1", "dropped"),
                        configMap("settings"))
                .converge();
        String uids =
                dev.kubectl("get", "widgets." + group + "/kept", "configmap/settings", "--output=jsonpath={..uid}");

        dev.desire(
                "web",
                dev.direct("prune: true"),
                definition(group, "Widget", "v1", "v1beta1", "v2")
                        .replace("v1beta1, served: true", "v1beta1, served: false"),
                widget.formatted("v2", "kept"),
                configMap("settings") + "  namespace: " + dev.namespace() + "\n");
        assertThat(dev.reason("plan", "clean")).contains("0 to create, 1 to change, 1 to prune");
        dev.converge();

        assertThat(dev.kubectl("get", "widgets." + group + "/kept", "configmap/settings", "--output=jsonpath={..uid}"))
                .isEqualTo(uids);
        assertThat(dev.names("widgets." + group)).containsExactly("kept");

        Reply run = dev.desire("web", dev.direct("prune: true"), widget.formatted("v2", "kept"))
                .converge();

        assertThat(run.at("/warnings/0")).contains("widgets." + group + " is not deleted", "would go with it");
        assertThat(dev.names("widgets." + group)).containsExactly("kept");
        assertThat(dev.names("configmaps")).isEmpty();
    }

    @Test
    void aChartsNamespaceIsTheDefaultAndPruningFollowsItsMove() {
        Programs.require("helm");
        String first = cluster.namespace();
        String second = cluster.namespace();
        shop.commit(Map.of(
                "web/Chart.yaml",
                "apiVersion: v2\nname: web\nversion: 1.0.0\n",
                "web/templates/all.yaml",
                configMap("moving") + "---\n" + configMap("fixed") + "  namespace: " + dev.namespace() + "\n"));
        String chart = "{type: helm, releaseName: web, namespace: %s}";
        dev.desireFolder("web", chart.formatted(first), dev.direct("prune: true"))
                .converge();
        assertThat(cluster.names(first, "configmaps")).containsExactly("moving");

        dev.desireFolder("web", chart.formatted(second), dev.direct("prune: true"))
                .converge();

        assertThat(cluster.names(first, "configmaps")).isEmpty();
        assertThat(cluster.names(second, "configmaps")).containsExactly("moving");
        assertThat(dev.names("configmaps")).containsExactly("fixed");
    }

    @Test
    void inAnotherContextOnlyWhatBearsTheUnitsManagerIsPruned() {
        String elsewhere = cluster.namespace();
        cluster.kubectl(
                "config", "set-context", "renamed", "--cluster=default", "--user=default", "--namespace=" + elsewhere);
        cluster.kubectl("create", "configmap", "namesake", "--namespace=" + elsewhere, "--from-literal=value=theirs");
        String dropped = configMap("dropped") + "  namespace: " + dev.namespace() + "\ndata: {value: one}\n";
        dev.desire("web", dev.direct("prune: true"), settings("namesake", "ours"), dropped)
                .converge();

        Reply run = dev.desire("web", "{mode: direct, kubeContext: renamed, prune: true}", configMap("new"))
                .converge();

        assertThat(run.at("/warnings/0")).contains("last delivery went to the context '" + dev.namespace() + "'");
        assertThat(cluster.names(elsewhere, "configmaps")).containsExactly("namesake", "new");
        assertThat(dev.names("configmaps")).containsExactly("namesake");
    }

    @Test
    void aWaitIsNeverTakenForAnOptionOrAFile() throws IOException {
        String wait = "wait: [{resource: '%s', namespace: default, condition: Ready, timeoutSeconds: 1}]";
        Path manifest = Files.writeString(Scratch.folder("outside").resolve("a.yaml"), configMap("read-from-disk"));
        String option = "{source: {path: blue}, materialize: {type: plain}, delivery: "
                + dev.direct(wait.formatted("--filename=" + manifest)) + "}";
        shop.apply(Documents.unit("KubernetesManifests", "web", option)).refused(422, "does not start with a dash");

        dev.desire("web", dev.direct(wait.formatted(manifest)), configMap("a"));

        assertThat(dev.reason("converge", "failed"))
                .contains("resource/name form")
                .doesNotContain("read-from-disk");
    }

    @Test
    void driftIsReportedWithoutSecretsAndRepairedOnlyByReconciling() {
        String secret =
                "apiVersion: v1\nkind: Secret\nmetadata: {name: login}\nstringData: {password: desired-password}\n";
        dev.desire("web", dev.direct(""), settings("settings", "one"), secret).converge();
        shop.run("dev", "verify", "clean");
        dev.kubectl("delete", "configmap/settings");

        assertThat(dev.reason("verify", "drifted")).isEqualTo("Missing: ConfigMap " + dev.namespace() + "/settings.");
        assertThat(dev.names("configmaps")).isEmpty();
        shop.run("dev", "reconcile?unit=web", "clean");
        assertThat(dev.names("configmaps")).containsExactly("settings");

        dev.kubectl("patch", "configmap/settings", "--patch=data: {value: edited}");
        dev.kubectl(
                "patch",
                "secret/login",
                "--patch=stringData: {password: live-password}\nmetadata: {annotations: {kubectl.kubernetes.io/last-applied-configuration: old-password}}");
        Reply run = shop.run("dev", "verify", "drifted");

        assertThat(run.at("/units/0/reason"))
                .contains("Secret " + dev.namespace() + "/login", "ConfigMap " + dev.namespace() + "/settings");
        assertThat(shop.log(run) + run.text())
                .contains("-  value: edited", "+  value: one", "Its values are not shown")
                .doesNotContain(
                        "desired-password",
                        "live-password",
                        "old-password",
                        base64("desired-password"),
                        base64("live-password"));
    }

    @Test
    void aUnitReachesOnlyItsEnvironmentsContexts() {
        String object = configMap("settings") + "  namespace: " + dev.namespace() + "\n";
        dev.desire("web", "{mode: direct, kubeContext: " + cluster.context() + "}", object);
        for (String request : List.of("converge", "plan")) {
            assertThat(dev.reason(request, "failed")).contains("may not be used in this environment", "kube-contexts");
        }

        dev.desire("web", "{mode: direct, kubeContext: unknown}", object, configMap("other"));
        assertThat(dev.reason("converge", "failed")).contains("context 'unknown'", "KUBECONFIG");
        assertThat(dev.names("configmaps")).isEmpty();
    }

    @Test
    void anObjectThatWasNotCheckedOrStandsTwiceIsNotSent() {
        dev.desire("web", dev.direct(""), configMap("a"), configMap("a") + "  namespace: " + dev.namespace() + "\n");
        assertThat(dev.reason("converge", "failed")).contains("ConfigMap " + dev.namespace() + "/a stands twice");

        dev.desire("web", dev.direct(""), configMap("a") + "items: [{apiVersion: v1, kind: Secret}]\n");
        assertThat(dev.reason("converge", "failed")).contains("disagree on", "ConfigMap a");
        assertThat(dev.names("configmaps,secrets")).isEmpty();
    }

    private static String base64(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
    }
}
