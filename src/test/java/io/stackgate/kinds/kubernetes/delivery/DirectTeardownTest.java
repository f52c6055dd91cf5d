package io.stackgate.kinds.kubernetes.delivery;

import static io.stackgate.kinds.kubernetes.delivery.Deployed.definition;
import static io.stackgate.kinds.kubernetes.delivery.Deployed.settings;
import static io.stackgate.testing.Documents.policy;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.Documents;
import io.stackgate.testing.Reply;
import io.stackgate.testing.TestProject;
import org.junit.jupiter.api.Test;

class DirectTeardownTest {
    private final Deployed dev = Deployed.create();
    private final TestProject shop = dev.project();

    @Test
    void objectsAreDeletedOnlyUnderThePolicyAndMustBeGone() {
        String group = dev.namespace() + ".example.test";
        dev.kubectl("create", "configmap", "foreign");
        dev.desire(
                        "web",
                        dev.direct(""),
                        settings("plain", "one"),
                        settings("held", "one"),
                        definition(group, "Widget", "v1"),
                        "apiVersion: " + group + "/v1\nkind: Widget\nmetadata: {name: w}\n")
                .converge();
        dev.delete("web");

        assertThat(dev.reason("converge", "waiting")).contains("teardown: delete-objects");
        assertThat(dev.names("configmaps")).containsExactly("foreign", "held", "plain");

        deleteObjects();
        dev.converge();

        assertThat(dev.names("configmaps")).containsExactly("foreign");
        assertThat(dev.names("customresourcedefinitions")).doesNotContain("widgets." + group);
        assertThat(shop.paths("dev")).noneMatch(path -> path.startsWith("units/") || path.startsWith("materialized/"));
    }

    @Test
    void aFinalizerKeepsTheUnitWaiting() {
        deleteObjects();
        dev.desire("web", dev.direct(""), Documents.configMap("held") + "  finalizers: [example.test/hold]\n")
                .converge();
        dev.kubectl("delete", "configmap/held", "--wait=false");

        assertThat(dev.delete("web").reason("converge", "waiting"))
                .contains("ConfigMap " + dev.namespace() + "/held", "finalizers");

        dev.kubectl("patch", "configmap/held", "--type=merge", "--patch=metadata: {finalizers: null}");
        assertThat(dev.converge().at("/units/0/outcome")).isEqualTo("deleted");
    }

    @Test
    void aFailedDeliveryLeavesNothingBehindAndTakesNothingForeign() {
        deleteObjects();
        dev.kubectl("create", "configmap", "foreign", "--from-literal=value=theirs");
        dev.desire("web", dev.direct(""), settings("foreign", "ours"), settings("ours", "one"))
                .reason("converge", "failed");
        assertThat(dev.names("configmaps")).containsExactly("foreign", "ours");

        dev.delete("web").converge();

        assertThat(dev.names("configmaps")).containsExactly("foreign");
    }

    @Test
    void anObjectOfTwoUnitsGoesWithTheLast() {
        deleteObjects();
        dev.desire("one", dev.direct(""), settings("shared", "same"))
                .desire("two", dev.direct(""), settings("shared", "same"))
                .converge();

        Reply run = dev.delete("one").converge();
        assertThat(run.at("/warnings/0")).contains("gitopsctr-dev-two applies it too");
        assertThat(dev.field("configmap/shared", ".data.value")).isEqualTo("same");

        dev.delete("two").converge();
        assertThat(dev.names("configmaps")).isEmpty();
    }

    @Test
    void externalDeliveryHasNothingToTearDown() {
        dev.desire("web", "{mode: external}", settings("a", "one"))
                .delete("web")
                .converge();

        assertThat(shop.paths("dev")).noneMatch(path -> path.startsWith("units/") || path.startsWith("materialized/"));
    }

    private void deleteObjects() {
        shop.commit(policy("dev", "{teardown: delete-objects}"));
    }

    @Test
    void aNamespaceStaysWhileAnotherUnitDeploysIntoIt() {
        Deployed both = Deployed.create();
        both.project().commit(Documents.policy("dev", "{teardown: delete-objects}"));
        String name = both.cluster().unusedName();
        both.desire("owner", both.direct(""), "apiVersion: v1\nkind: Namespace\nmetadata: {name: " + name + "}\n")
                .converge();
        both.desire("guest", both.direct(""), Documents.configMap("settings") + "  namespace: " + name + "\n")
                .converge();

        assertThat(both.delete("owner").converge().at("/warnings/0")).contains("would go with it");
        assertThat(both.field("namespace/" + name, ".status.phase")).isEqualTo("Active");
    }
}
