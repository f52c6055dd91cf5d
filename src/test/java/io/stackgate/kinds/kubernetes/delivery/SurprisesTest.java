package io.stackgate.kinds.kubernetes.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.Apps;
import io.stackgate.testing.BareRepository;
import io.stackgate.testing.Documents;
import io.stackgate.testing.Reply;
import io.stackgate.testing.TestProject;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What direct delivery keeps, what it does not tell, and how it takes over. */
class SurprisesTest {
    private final Deployed dev = Deployed.create();
    private final TestProject shop = dev.project();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "annotations: {helm.sh/resource-policy: keep}",
                "annotations: {argocd.argoproj.io/sync-options: 'Validate=false, Prune=false'}",
                "labels: {kustomize.toolkit.fluxcd.io/prune: disabled}"
            })
    void whatIsMarkedOutlivesPruningAndTeardownAndSoDoesItsNamespace(String mark) {
        String own = dev.cluster().unusedName();
        String namespace = "apiVersion: v1\nkind: Namespace\nmetadata: {name: %s, labels: {a: b}}\n".formatted(own);
        String marked = Documents.configMap("marked") + "  " + mark + "\n";
        shop.commit(Documents.policy("dev", "{teardown: delete-objects}"));
        dev.desire(
                        "web",
                        dev.direct("prune: true"),
                        namespace,
                        claim("namespace: " + own + ", " + mark),
                        marked,
                        Deployed.settings("app", "x"))
                .converge();

        assertThat(dev.desire("web", dev.direct("prune: true"), namespace, marked, Deployed.settings("app", "x"))
                        .converge()
                        .at("/warnings/0"))
                .contains("PersistentVolumeClaim", "is marked");
        dev.delete("web").converge();

        assertThat(dev.names("configmaps")).containsExactly("marked");
        assertThat(dev.cluster().field(own, "pvc/data", ".metadata.deletionTimestamp")
                        + dev.cluster().field(own, "namespace/" + own, ".metadata.deletionTimestamp"))
                .isEmpty();
    }

    @Test
    void anAppPrunesAllButWhatHoldsDataUnlessItSaysSo() {
        Map<String, String> data = Map.of("db/claim.yaml", claim(""), "db/old.yaml", Documents.configMap("old"));
        shop.commit("db/app.yaml", Documents.configMap("app"));
        shop.commit(data);
        releaseWith("");

        data.keySet().forEach(path -> shop.commit(path, BareRepository.GONE));

        assertThat(releaseWith("").at("/warnings/0")).contains("PersistentVolumeClaim", "keepData");
        assertThat(dev.names("configmaps")).containsExactly("app");
        assertThat(dev.field("pvc/data", ".metadata.deletionTimestamp")).isEmpty();

        shop.commit(data);
        releaseWith("");
        data.keySet().forEach(path -> shop.commit(path, BareRepository.GONE));
        releaseWith("keepData: false");
        assertThat(dev.field("pvc/data", ".metadata.deletionTimestamp")).isNotEmpty();
    }

    @Test
    void aChangeThatPrunesAClaimSaysSoFirst() {
        shop.commit(Map.of("db/claim.yaml", claim(""), "db/app.yaml", Documents.configMap("app")));
        shop.approve(
                        "first",
                        shop.applyTo("prod", "", Documents.plain("db", "db")).proposed())
                .ok();
        shop.commit("db/claim.yaml", BareRepository.GONE);

        assertThat(shop.change(shop.applyTo("prod", "", Documents.plain("db", "db"))
                                .proposed())
                        .at("/warnings/0"))
                .contains("prunes PersistentVolumeClaim data from db");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "stringData: {pin: 48151}",
                "stringData: {pin: [48151, x]}",
                "data: {pin: '48151 \"x'}",
                "type: kubernetes.io/dockerconfigjson\nstringData: {.dockerconfigjson: '48151 x'}"
            })
    void noErrorQuotesASecret(String fields) {
        dev.desire(
                        "web",
                        dev.direct(""),
                        "apiVersion: v1\nkind: Secret\nmetadata: {name: key}\nstringData: {pin: first}\n")
                .converge();
        dev.desire("web", dev.direct(""), "apiVersion: v1\nkind: Secret\nmetadata: {name: key}\n" + fields + "\n");

        for (String request : List.of("plan", "verify", "converge")) {
            Reply run = shop.run("dev", request, "failed");
            assertThat(run.at("/units/0/reason")).contains("Secret", "withheld");
            assertThat(run.at("/units/0/reason")
                            + shop.log(run)
                            + shop.status("dev", "web").path("reason"))
                    .doesNotContain("48151");
        }
        assertThat(shop.git().show(shop.git().head("stackgate/outcomes/dev"), "units/web.json"))
                .contains("withheld")
                .doesNotContain("48151");
    }

    @Test
    void anAdminHandsTheFieldsOverOnceAndForAll() {
        dev.kubectl(
                "create",
                "configmap",
                "app",
                "--from-literal=value=old",
                "--from-literal=second=old",
                "--from-literal=dropped=old");
        Function<String, Deployed> release =
                data -> dev.desire("web", dev.direct(""), Documents.configMap("app") + "data: {" + data + "}\n");
        dev.kubectl("patch", "configmap/app", "--patch=data: {edited: byHand}");
        assertThat(release.apply("value: old, second: old").converge().at("/warnings/0"))
                .contains("kubectl-create", "takeOver");
        assertThat(release.apply("value: new, second: old").reason("converge", "failed"))
                .contains("kubectl-create", "takeOver=true&unit=web");

        shop.refusal(403, () -> shop.in("dev").post("reconcile?takeOver=true&unit=web"));
        shop.refusal(400, () -> shop.in("dev").as("admin").post("converge?takeOver=true"), "by name");
        assertThat(shop.in("dev")
                        .as("admin")
                        .post("reconcile?takeOver=true&unit=web&wait=120")
                        .at("/result"))
                .isEqualTo("clean");
        assertThat(shop.git()
                        .read(shop.git()
                                .parents(shop.git().head("stackgate/outcomes/dev"))
                                .get(0))
                        .getFullMessage())
                .contains("Take over the fields of web", "admin");

        release.apply("value: new, second: new").converge();
        assertThat(dev.field("configmap/app", ".data"))
                .isEqualTo("{\"edited\":\"byHand\",\"second\":\"new\",\"value\":\"new\"}");
    }

    @Test
    void whatHelm2CalledAHookIsAnOrdinaryObject() {
        dev.desire("web", dev.direct(""), Documents.configMap("old") + "  annotations: {helm.sh/hook: crd-install}\n")
                .converge();

        assertThat(dev.names("configmaps")).containsExactly("old");
    }

    @Test
    void aNamespaceIsCreatedOnlyOnRequest() {
        String own = dev.cluster().unusedName();
        String manifest = Documents.configMap("app") + "  namespace: " + own + "\n";
        assertThat(dev.desire("web", dev.direct(""), manifest).reason("converge", "failed"))
                .contains("not found", "createNamespace");
        assertThat(shop.in("dev").get("units/web").text()).doesNotContain("createNamespace");

        dev.desire("web", dev.direct("createNamespace: true"), manifest).converge();

        assertThat(dev.cluster().names(own, "configmaps")).containsExactly("app");
    }

    private Reply releaseWith(String fields) {
        Apps apps = new Apps(shop);
        shop.commit(
                Apps.file("db", "plain: {path: db}\ndelivery: " + dev.direct(fields) + "\nenvironments: {dev: {}}"));
        apps.deploy("dev", "release=db/" + apps.release("db", "").at("/release"))
                .committed();
        return dev.converge();
    }

    private static String claim(String metadata) {
        return "apiVersion: v1\nkind: PersistentVolumeClaim\nmetadata: {name: data, %s}\nspec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}\n"
                .formatted(metadata);
    }
}
