package io.stackgate.kinds.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.Allowed;
import io.stackgate.testing.Cluster;
import io.stackgate.testing.Documents;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import io.stackgate.testing.ThreePlanes;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ComponentDeliveryTest {

    @Test
    void theWorkloadPlaneIsDeliveredOnlyOnceTheManagementPlaneHasItsReceipts() {
        Cluster cluster = Cluster.shared();
        String namespace = cluster.unusedName();
        TestProject shop = Service.shared()
                .mirrored(
                        Allowed.NOTHING.in("dev", Set.of("Component"), Set.of(cluster.context()), cluster.variables()))
                .withShop();
        shop.commit(ThreePlanes.files(namespace));
        String settings = ThreePlanes.files(namespace).get("platform/settings.yaml");
        shop.commit("platform/settings.yaml", settings.replace("answer", "'no such key'"));
        shop.commit(Documents.policy(
                "dev",
                "{teardown: delete-objects, delivery: {default: {mode: direct, kubeContext: %s}}}"
                        .formatted(cluster.context())));
        String fleet = ThreePlanes.fleet("edge", "[{name: dev, real: true}]", "[{stack: platform, clusters: [dev]}]");
        shop.api().post("fleets/up", fleet).committed();

        shop.run("dev", "converge", "failed");
        assertThat(shop.state("dev", "platform/ground")).isEqualTo("CLEAN");
        assertThat(cluster.names(namespace, "deployments")).isEmpty();

        shop.commit("platform/settings.yaml", settings);
        shop.api().post("fleets/up", fleet).committed();
        shop.run("dev", "converge", "clean");

        assertThat(cluster.field(namespace, "deployment/web", ".spec.template.spec.containers[0].env[0].value"))
                .isEqualTo("north-1");
        assertThat(cluster.field(namespace, "configmap/settings", ".data"))
                .isEqualTo("{\"answer\":\"y\",\"pool.size\":\"4\"}");
        assertThat(shop.api().get("fleets/status").each("/deployments", "/state"))
                .containsExactly("released", "released", "released");
        shop.run("dev", "verify", "clean");
    }
}
