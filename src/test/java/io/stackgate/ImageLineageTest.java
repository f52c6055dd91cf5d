package io.stackgate;

import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.outside.oci.PinnedReference;
import io.stackgate.testing.Allowed;
import io.stackgate.testing.Documents;
import io.stackgate.testing.LocalRegistry;
import io.stackgate.testing.Pipelines;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Follows an image that buildah builds, and a real registry holds, from its commit to prod and back. */
class ImageLineageTest {
    @Test
    void prodsLineageLeadsToTheBuildOfTheImageThatItRuns() {
        Programs.require("helm");
        LocalRegistry registry = LocalRegistry.shared();
        String repository = registry.newRepository();
        TestProject shop = Service.shared()
                .hosted(Allowed.NOTHING
                        .in("dev", Set.of("OciImages"), Set.of(), LocalRegistry.withBuildah())
                        .reaching(registry.setting()))
                .withShop();
        String source = shop.commit(Map.of(
                Documents.environmentPath("prod"),
                Documents.core(
                        "Environment",
                        "prod",
                        "{changeGate: pullRequest, promotion: {allowedSources: [dev]}, promotionPolicy: {minimumEvidence: materialized}}"),
                "app/Dockerfile",
                "FROM scratch\nCOPY app/hello /hello\n",
                "app/hello",
                "first",
                "chart/Chart.yaml",
                "apiVersion: v2\nname: web\nversion: 1.0.0\n",
                "chart/templates/web.yaml",
                Documents.deployment("web", "1", 1).replace("registry.example.test/web:1", "{{ .Values.image }}")));
        String built = build(shop, repository);
        PinnedReference pushed = PinnedReference.ofUri("oci://" + built).orElseThrow();
        assertThat(registry.open(repository).manifest(pushed.digest()).digest()).isEqualTo(pushed.digest());

        shop.approve(
                        "first",
                        shop.promote(
                                        "dev",
                                        "prod",
                                        "",
                                        Pipelines.promotedTemplate("web", "web"),
                                        Pipelines.importing("web", "web").replace("template: build", "template: web"))
                                .proposed())
                .ok();
        shop.commit("app/hello", "second");
        assertThat(build(shop, repository)).as("dev has moved on").isNotEqualTo(built);

        assertThat(shop.show("prod", "materialized/web/app/manifest.yaml")).contains(built);
        Reply lineage = shop.in("prod").get("lineage/web/app").ok();

        assertThat(lineage.at("/steps/0/commit/approvedBy/0")).isEqualTo("first");
        JsonNode build = lineage.json()
                .get("steps")
                .valueStream()
                .filter(step -> step.get("kind").stringValue().equals("OciImages"))
                .findFirst()
                .orElseThrow();
        assertThat(build.get("environment").stringValue()).isEqualTo("dev");
        assertThat(build.get("sourceRevision").stringValue()).isEqualTo(source);
        assertThat(lineage.text()).contains(built);
    }

    private static String build(TestProject shop, String repository) {
        String template = Documents.template(
                "web",
                "[]",
                "image: "
                        + Documents.unitTemplate(
                                "OciImages",
                                "{source: {path: app}, build: {dockerfile: app/Dockerfile, platform: linux/amd64}, publish: {targets: {web: {type: registry, repository: '"
                                        + repository + "'}}}}"),
                "app: "
                        + Documents.unitTemplate(
                                "KubernetesManifests",
                                "{source: {path: chart}, materialize: {type: helm, releaseName: web, namespace: shop, values: {image: "
                                        + Pipelines.IMAGE + "}}, delivery: {mode: external}}"));
        shop.apply(template, Documents.core("Stack", "web", "{template: web}")).committed();
        shop.run("dev", "converge", "clean");
        return shop.in("dev").get("artifacts/web/image/containers").ok().at("/images/web/uri");
    }
}
