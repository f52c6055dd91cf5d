package io.stackgate.workflow.checks;

import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.outside.transfer.ListedAddress;
import io.stackgate.project.settings.CheckSettings;
import io.stackgate.project.settings.EnvironmentSettings;
import io.stackgate.testing.Allowed;
import io.stackgate.testing.Apps;
import io.stackgate.testing.Cluster;
import io.stackgate.testing.Documents;
import io.stackgate.testing.Kubelet;
import io.stackgate.testing.Service;
import io.stackgate.testing.Site;
import io.stackgate.testing.StandInRegistry;
import io.stackgate.testing.TestProject;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.Test;

/** Nobody touches anything: the service polls, delivers to a real API server, and checks by itself. */
class CheckStoryTest {
    @Test
    void aBadReleaseIsStoppedInStagingAndTheNextGoodOneReachesProdsReview() {
        Cluster cluster = Cluster.withControllers();
        String namespace = cluster.namespace();
        try (Service service = Service.withUsers(
                        "--stackgate.demo=false",
                        "--stackgate.poll-interval=500ms",
                        "--stackgate.converge-check-interval=200ms");
                StandInRegistry registry = new StandInRegistry();
                Site site = new Site();
                Kubelet node = new Kubelet(cluster, namespace)) {
            EnvironmentSettings staging = new EnvironmentSettings(
                    Set.of("KubernetesManifests"),
                    Set.of(cluster.context()),
                    Set.of(),
                    cluster.variables(),
                    Map.of(),
                    Duration.ofMinutes(1),
                    4,
                    true,
                    null,
                    new CheckSettings(List.of(new ListedAddress(site.url(), null)), Set.of()));
            TestProject shop = service.mirrored(
                            Allowed.NOTHING.reaching(registry.setting()).in("staging", staging))
                    .withShop();
            Apps apps = new Apps(shop);
            shop.commit(
                    Documents.environmentPath("prod"),
                    Documents.core(
                            "Environment",
                            "prod",
                            "{changeGate: pullRequest, promotion: {allowedSources: [staging]}}"));
            site.serve("/1.0.0", 200, "");
            site.serve("/1.1.0", 500, "");
            site.serve("/1.2.0", 200, "");
            registry.push("web", "1.0.0", "good");
            shop.commit(Apps.withImage("web", registry.repository("web"), "follow: {semver: '^1'}", """
                    environments:
                      dev: {auto: true}
                      staging:
                        auto: true
                        namespace: %s
                        delivery: {mode: direct, kubeContext: %s}
                        onFailure: rollback
                        checks: [{name: health, http: {url: '%s/{tag}', timeout: 1s}}]
                      prod: {auto: true}
                    """.formatted(
                            namespace, cluster.context(), site.url())));
            Supplier<List<String>> proposed =
                    () -> shop.api().get("changes").ok().each("/items", "/releases/0/label");
            Supplier<String> live =
                    () -> cluster.field(namespace, "deployment/web", ".spec.template.spec.containers[0].image");
            eventually(() -> assertThat(proposed.get()).containsExactly("1.0.0"));

            registry.push("web", "1.1.0", "bad");
            eventually(() -> assertThat(node.started()).anyMatch(image -> image.contains(":1.1.0@")));
            eventually(() -> assertThat(live.get()).contains(":1.0.0@"));
            assertThat(apps.rendered("dev", "web")).contains(":1.1.0@");

            registry.push("web", "1.2.0", "good again");
            eventually(() -> assertThat(proposed.get()).containsExactly("1.2.0", "1.0.0"));
            assertThat(live.get()).contains(":1.2.0@");
            assertThat(shop.api().get("changes/2").ok().at("/releases/0/checks/0/state"))
                    .isEqualTo("passed");
            assertThat(apps.running("prod", "web")).isEmpty();
        }
    }

    private static void eventually(ThrowingRunnable assertion) {
        Awaitility.await()
                .atMost(Duration.ofMinutes(1))
                .pollInterval(Duration.ofMillis(300))
                .untilAsserted(assertion);
    }
}
