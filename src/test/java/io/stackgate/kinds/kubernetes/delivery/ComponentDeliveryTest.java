package io.stackgate.kinds.kubernetes.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.Allowed;
import io.stackgate.testing.Cluster;
import io.stackgate.testing.Documents;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import io.stackgate.testing.ThreePlanes;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ComponentDeliveryTest {
    private static final String FLEET =
            ThreePlanes.fleet("edge", "[{name: dev, real: true}]", "[{stack: platform, clusters: [dev]}]");

    @Test
    void theWorkloadPlaneIsDeliveredOnlyOnceTheManagementPlaneHasItsReceipts() {
        Cluster cluster = Cluster.shared();
        String namespace = cluster.unusedName();
        TestProject shop = projectOn(cluster, namespace);
        String settings = ThreePlanes.files(namespace).get("platform/settings.yaml");
        shop.commit("platform/settings.yaml", settings.replace("answer", "'no such key'"));
        shop.commit(Documents.policy(
                "dev",
                "{teardown: delete-objects, delivery: {default: {mode: direct, kubeContext: %s}}}"
                        .formatted(cluster.context())));
        shop.api().post("fleets/up", FLEET).committed();

        shop.run("dev", "converge", "failed");
        assertThat(shop.state("dev", "platform/ground")).isEqualTo("CLEAN");
        assertThat(cluster.names(namespace, "deployments")).isEmpty();

        shop.commit("platform/settings.yaml", settings);
        shop.api().post("fleets/up", FLEET).committed();
        shop.run("dev", "converge", "clean");

        assertThat(cluster.field(namespace, "deployment/web", ".spec.template.spec.containers[0].env[0].value"))
                .isEqualTo("north-1");
        assertThat(cluster.field(namespace, "configmap/settings", ".data"))
                .isEqualTo("{\"answer\":\"y\",\"pool.size\":\"4\"}");
        assertThat(shop.api().get("fleets/status").each("/deployments", "/state"))
                .containsExactly("released", "released", "released");
        shop.run("dev", "verify", "clean");
    }

    @Test
    void anUploadPrunesAllButWhatHoldsData() {
        Cluster cluster = Cluster.shared();
        String namespace = cluster.unusedName();
        TestProject shop = projectOn(cluster, namespace);
        String settings = ThreePlanes.files(namespace).get("platform/settings.yaml");
        String more = """
            ---
            {apiVersion: v1, kind: ConfigMap, metadata: {name: old, namespace: %s}}
            ---
            {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data, namespace: %<s}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
            """.formatted(namespace);

        for (String content : List.of(settings + more, settings)) {
            shop.commit("platform/settings.yaml", content);
            shop.api()
                    .post("compositions/upload?file=platform&environment=dev&kubeContext=" + cluster.context())
                    .committed();
            shop.run("dev", "converge", "clean");
        }

        assertThat(cluster.names(namespace, "configmaps")).containsExactly("settings");
        assertThat(cluster.field(namespace, "pvc/data", ".metadata.deletionTimestamp"))
                .isEmpty();
    }

    @Test
    void aFleetThatIsDownIsTornDownFromItsLastPlaneToItsFirst() {
        Cluster cluster = Cluster.shared();
        String namespace = cluster.namespace();
        TestProject shop = projectOn(cluster, namespace);
        // A Namespace would never finish its deletion, since no controller runs.
        shop.commit(
                "platform/ground.yaml",
                "{apiVersion: v1, kind: ConfigMap, metadata: {name: ground, namespace: %s}}\n".formatted(namespace));
        String policy = "{teardown: %s, delivery: {default: {mode: direct, kubeContext: " + cluster.context() + "}}}";
        shop.commit(Documents.policy("dev", policy.formatted("wait")));
        shop.api().post("fleets/up", FLEET).committed();
        shop.run("dev", "converge", "clean");

        shop.api().post("fleets/down?name=edge").committed();
        shop.run("dev", "converge", "waiting");
        assertThat(cluster.names(namespace, "configmaps,deployments")).containsExactly("ground", "settings", "web");

        shop.commit(Documents.policy("dev", policy.formatted("delete-objects")));
        assertThat(shop.log(shop.run("dev", "converge", "clean")))
                .containsSubsequence(
                        "[platform/web] deleted", "[platform/settings] deleted", "[platform/ground] deleted");
        assertThat(cluster.names(namespace, "configmaps,deployments")).isEmpty();
        assertThat(shop.api().get("fleets/status").each("/deployments", "/state"))
                .isEmpty();
    }

    @Test
    void underArgoEachComponentIsProvenAndTornDownByItsOwnApplication() {
        Cluster cluster = Cluster.shared();
        ArgoCd.define(cluster);
        String namespace = cluster.namespace();
        TestProject shop = projectOn(cluster, "shop");
        shop.commit(Documents.policy("dev", """
            {delivery: {default: {mode: external, observer: {type: argocd, access: kubernetes, kubeContext: %s,
              application: 'dev-{unit}', applicationNamespace: %s, timeoutSeconds: 1}}}}""".formatted(cluster.context(), namespace)));
        shop.api().post("compositions/upload?file=platform&environment=dev").committed();
        Consumer<String> sync = component -> cluster.apply("""
            apiVersion: argoproj.io/v1alpha1
            kind: Application
            metadata: {name: dev-platform-%1$s, namespace: %2$s}
            spec: {source: {path: materialized/platform/%1$s}}
            status: {sync: {status: Synced, revision: '%3$s'}, health: {status: Healthy}}
            """.formatted(component, namespace, shop.desired("dev")));

        Stream.of("ground", "web").forEach(sync);
        assertThat(shop.run("dev", "converge", "failed").text()).contains("dev-platform-settings' does not exist");
        shop.in("dev").get("receipts/platform/ground").ok();
        shop.in("dev").get("receipts/platform/web").refused(404);
        sync.accept("settings");
        shop.run("dev", "converge", "clean");
        assertThat(shop.in("dev").get("receipts/platform/web").at("/status/result/observed/application"))
                .isEqualTo("dev-platform-web");

        shop.commit(
                ThreePlanes.FILE,
                ThreePlanes.files("shop")
                        .get(ThreePlanes.FILE)
                        .replaceAll("(?m)^.*(name: web|envBindings|component: web).*\n", ""));
        shop.api().post("compositions/upload?file=platform&environment=dev").committed();
        assertThat(shop.run("dev", "converge", "waiting").text()).contains("dev-platform-web' still exists");
        cluster.kubectl("delete", "--namespace=" + namespace, "application/dev-platform-web");
        shop.run("dev", "converge", "clean");
        assertThat(shop.paths("dev")).noneMatch(path -> path.matches("(units|materialized)/platform/web.*"));
        assertThat(shop.state("dev", "platform/settings")).isEqualTo("CLEAN");
    }

    private static TestProject projectOn(Cluster cluster, String namespace) {
        TestProject project = Service.shared()
                .mirrored(
                        Allowed.NOTHING.in("dev", Set.of("Component"), Set.of(cluster.context()), cluster.variables()))
                .withShop();
        project.commit(ThreePlanes.files(namespace));
        return project;
    }
}
