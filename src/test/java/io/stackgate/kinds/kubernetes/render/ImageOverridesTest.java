package io.stackgate.kinds.kubernetes.render;

import static io.stackgate.testing.Documents.configMap;
import static io.stackgate.testing.Documents.deployment;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ImageOverridesTest {
    private static final String OLD = "@sha256:" + "a".repeat(64);
    private static final String NEW = "sha256:" + "b".repeat(64);

    private final Rendering web = Rendering.with();

    static Stream<Arguments> replaced() {
        return Stream.of(
                arguments("r.test/web:1", "name: r.test/web, newTag: '2'", "r.test/web:2"),
                arguments("r.test/web:1" + OLD, "name: r.test/web, newTag: '2'", "r.test/web:2"),
                arguments(
                        "r.test:5000/web", "name: 'r.test:5000/web', digest: '" + NEW + "'", "r.test:5000/web@" + NEW),
                arguments("web:1", "name: docker.io/library/web, newTag: '2', digest: '" + NEW + "'", "web:2@" + NEW),
                arguments("r.test/web:1", "name: r.test/web, newName: mirror.test/web", "mirror.test/web:1"),
                arguments("web:1", "name: web, newName: 'r.test/web@" + NEW + "'", "r.test/web@" + NEW));
    }

    @ParameterizedTest
    @MethodSource
    void replaced(String written, String override, String result) {
        web.shop()
                .commit(
                        "m/a.yaml",
                        "{apiVersion: example.test/v1, kind: Thing, metadata: {name: a}, spec: {image: '" + written
                                + "'}}");

        web.apply("m", "type: plain, images: [{" + override + "}]").committed();

        assertThat(web.text()).contains("image: " + result + "\n");
    }

    @Test
    void everyUseIsRewrittenAndAllElseKeepsItsMeaningOrItsBytes() {
        String untouched = "# notes\n" + configMap("other");
        web.shop().commit(Map.of("m/other.yaml", untouched, "m/a.yaml", """
                apiVersion: v1
                kind: Pod
                metadata: {name: a}
                spec:
                  initContainers: [{name: init, image: 'r.test/web:1', args: ['--helper=r.test/web:1', r.test/web]}]
                  containers: [{name: a, image: 'r.test/web-ui:1', env: [{name: IMAGE, value: 'r.test/web:1'}, {name: B, value: 'y'}]}]
                  volumes: [{name: v, secret: {defaultMode: 0o644}}]
                """));

        web.apply("m", "type: plain, images: [{name: r.test/web, newTag: v2}]").committed();

        assertThat(web.text())
                .doesNotContain("web:1")
                .contains(
                        "--helper=r.test/web:v2",
                        "- r.test/web\n",
                        "web-ui:1",
                        "value: 'y'",
                        "defaultMode: 420",
                        untouched);
    }

    @Test
    void soIsOneThatStandsInPartsOrInAnEmbeddedManifest() {
        web.shop().commit("m/a.yaml", configMap("a") + """
                data: {pod: "image: r.test/web:1\\nurl: https://r.test/web:1/x"}
                ---
                apiVersion: example.test/v1
                kind: Thing
                metadata: {name: a}
                spec: {image: {registry: r.test, repository: web, tag: one}, helper: {image: r.test/web, tag: one}}
                """);

        web.apply("m", "type: plain, images: [{name: r.test/web, newTag: two}]").committed();

        assertThat(web.text())
                .contains(
                        "image: r.test/web:two",
                        "https://r.test/web:1/x",
                        "repository: web\n    tag: two",
                        "image: r.test/web\n    tag: two");
    }

    @Test
    void oneThatMatchesNothingOrSaysNothingIsRefused() {
        web.refuse(
                422,
                "blue",
                "type: plain, images: [{name: registry.example.test/wbe, newTag: v2}]",
                "Did you mean 'registry.example.test/web'?");
        web.refuse(
                422, "blue", "type: plain, images: [{name: registry.example.test/web}]", "newName, newTag or digest");
        web.refuse(422, "blue", "type: plain, images: [{name: registry.example.test/web, newTag: 1.10}]", "quotes");
        web.refuse(
                422,
                "blue",
                "type: plain, images: [{name: 'registry.example.test/web:1.4', newTag: v2}]",
                "without a tag");
    }

    @Test
    void aReferenceMayStandInItAndTakingItAwayGivesTheFilesBack() {
        String images = "type: plain, images: [{name: registry.example.test/web, newTag: %s}]";
        web.apply("blue", images.formatted("v7")).committed();

        web.shop()
                .promote("dev", "staging", "", Rendering.unit("blue", images.formatted("{fromPromotion: {}}")))
                .committed();
        web.apply("blue", "type: plain").committed();

        assertThat(web.shop().show("staging", "materialized/web/web.yaml")).contains("web:v7");
        assertThat(web.text()).isEqualTo(deployment("web", "1.4", 2));
        assertThat(web.shop().show("dev", "units/web.yaml")).doesNotContain("images", "charts");
    }

    @Test
    void aNamespaceGoesIntoWhatCanHaveOne() {
        web.shop()
                .commit(
                        "m/a.yaml",
                        configMap("a")
                                + "  namespace: old\n---\n{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: b}}\n");

        web.apply("m", "type: plain, namespace: shop").committed();

        assertThat(web.text()).containsOnlyOnce("namespace:").contains("namespace: shop");
    }
}
