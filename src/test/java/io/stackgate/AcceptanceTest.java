package io.stackgate;

import static io.stackgate.testing.Documents.core;
import static io.stackgate.testing.Documents.deployment;
import static io.stackgate.testing.Documents.environmentPath;
import static io.stackgate.testing.Documents.policy;
import static io.stackgate.testing.Documents.template;
import static io.stackgate.testing.Documents.unitTemplate;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.Allowed;
import io.stackgate.testing.Cluster;
import io.stackgate.testing.LocalRegistry;
import io.stackgate.testing.Pipelines;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** From empty state to empty state, with buildah, a registry, Helm and a Kubernetes API server. */
class AcceptanceTest {
    private static final String IMAGE_FIELD = ".spec.template.spec.containers[0].image";

    @Test
    void anImageIsBuiltOnceDeployedPromotedByItsDigestVerifiedAndDeleted() {
        Programs.require("helm");
        Cluster cluster = Cluster.shared();
        LocalRegistry registry = LocalRegistry.shared();
        String repository = registry.newRepository();
        Map<String, String> namespaces = Map.of(
                "dev", cluster.contextIn(cluster.namespace()), "staging", cluster.contextIn(cluster.namespace()));
        Map<String, String> building = new HashMap<>(LocalRegistry.withBuildah());
        building.putAll(cluster.variables());
        TestProject shop = Service.shared()
                .hosted(Allowed.NOTHING
                        .in("dev", Set.of("OciImages", "KubernetesManifests"), Set.of(namespaces.get("dev")), building)
                        .in(
                                "staging",
                                Set.of("KubernetesManifests"),
                                Set.of(namespaces.get("staging")),
                                cluster.variables())
                        .reaching(registry.setting()))
                .withShop();
        commitSources(shop);
        String template = webTemplate(repository);

        shop.apply(
                        template,
                        core("Stack", "web", "{template: web, parameters: {namespace: " + namespaces.get("dev") + "}}"))
                .committed();
        shop.run("dev", "converge", "clean");
        String built = shop.in("dev").get("artifacts/web/image/containers").at("/images/web/uri");
        assertThat(built).startsWith(repository + "@sha256:");
        assertThat(cluster.field(namespaces.get("dev"), "deployment/web", IMAGE_FIELD))
                .isEqualTo(built);

        String importing = Pipelines.importing("web", "web")
                .replace(
                        "template: build", "template: web, parameters: {namespace: " + namespaces.get("staging") + "}");
        Reply promotion = shop.promote("dev", "staging", "", Pipelines.promotedTemplate("web", "web"), importing)
                .proposed();
        assertThat(shop.api()
                        .get("changes/" + promotion.at("/change") + "/diff")
                        .text())
                .contains(built);
        shop.run("staging", "converge", "clean");
        assertThat(cluster.names(namespaces.get("staging"), "deployments"))
                .as("before the review")
                .isEmpty();
        shop.approve("first", promotion).ok();
        shop.run("staging", "converge", "clean");
        assertThat(cluster.field(namespaces.get("staging"), "deployment/web", IMAGE_FIELD))
                .isEqualTo(built);

        Map<String, String> refs = shop.git().refs();
        for (String environment : namespaces.keySet()) {
            assertThat(shop.run(environment, "verify", "clean").each("/units", "/outcome"))
                    .contains("in-sync");
            assertThat(shop.run(environment, "converge", "clean").each("/units", "/address"))
                    .isEmpty();
        }
        assertThat(shop.git().refs()).isEqualTo(refs);

        shop.approve("first", deleteStack(shop, "staging").proposed()).ok();
        deleteStack(shop, "dev").committed();
        namespaces.forEach((environment, namespace) -> {
            shop.run(environment, "converge", "clean");
            assertThat(cluster.names(namespace, "deployments")).isEmpty();
            assertThat(shop.paths(environment)).noneMatch(path -> path.matches("(units|stacks|materialized)/.*"));
            assertThat(shop.damage(environment)).isEmpty();
        });
    }

    private static void commitSources(TestProject shop) {
        Stream.of("dev", "staging")
                .forEach(environment -> shop.commit(policy(environment, "{teardown: delete-objects}")));
        shop.commit(Map.of(
                environmentPath("staging"),
                core("Environment", "staging", "{changeGate: pullRequest, promotion: {allowedSources: [dev]}}"),
                "app/Dockerfile",
                "FROM scratch\nCOPY app/hello /hello\n",
                "app/hello",
                "hello",
                "chart/Chart.yaml",
                "apiVersion: v2\nname: web\nversion: 1.0.0\n",
                "chart/templates/web.yaml",
                deployment("web", "1", 1).replace("registry.example.test/web:1", "{{ .Values.image }}")));
    }

    private static String webTemplate(String repository) {
        String namespace = "{fromParameter: {name: namespace}}";
        return template(
                "web",
                "[{name: namespace, type: string}]",
                "image: "
                        + unitTemplate(
                                "OciImages",
                                "{source: {path: app}, build: {dockerfile: app/Dockerfile, platform: linux/amd64}, publish: {targets: {web: {type: registry, repository: '"
                                        + repository + "'}}}}"),
                "app: "
                        + unitTemplate(
                                "KubernetesManifests",
                                "{source: {path: chart}, materialize: {type: helm, releaseName: web, namespace: "
                                        + namespace + ", values: {image: " + Pipelines.IMAGE
                                        + "}}, delivery: {mode: direct, kubeContext: " + namespace + "}}"));
    }

    private static Reply deleteStack(TestProject shop, String environment) {
        return shop.in(environment)
                .delete("stacks/web?uid="
                        + shop.in(environment).get("stacks/web").at("/metadata/uid"));
    }
}
