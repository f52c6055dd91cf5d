package io.stackgate.model.diff;

import static io.stackgate.testing.Documents.configMap;
import static io.stackgate.testing.Documents.plain;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** What a chart's upgrade changes everywhere does not bury what it really changes. */
class QuietDiffTest {
    private static final String DEFINITION = """
            apiVersion: apiextensions.k8s.io/v1
            kind: CustomResourceDefinition
            metadata: {name: %s}
            spec:
              versions: [{name: v1, schema: {openAPIV3Schema: {properties: {spec: {description: %s, properties: {%s}}}}}}%s]
            """;

    private final TestProject shop = Service.shared().mirrored().withShop();

    @Test
    void objectsInWhichOnlyVersionLabelsChangeAreFolded() {
        IntFunction<String> release = version -> Stream.of("a", "b")
                .map(name -> configMap(name)
                        + "  labels: {helm.sh/chart: c-%d, app.kubernetes.io/version: '%<d'}\n".formatted(version))
                .collect(joining("---\n", "", "data: {size: '" + version + "'}\n"));

        JsonNode unit = diff(release.apply(1), release.apply(2));

        assertThat(unit.get("parts")
                        .valueStream()
                        .limit(2)
                        .map(part -> part.get("title").asString() + " " + part.get("folded")))
                .containsExactly("ConfigMap b false", "ConfigMap a true");
        assertThat(unit.get("highlights").toString()).contains("1 object changed only in version labels");
    }

    @Test
    void aDefinitionIsSummedUpByVersionsAndFields() {
        JsonNode unit = diff(
                DEFINITION.formatted("things", "old", "description: {type: string}, size: {type: string}", "") + "---\n"
                        + DEFINITION.formatted("words", "old", "", ""),
                DEFINITION.formatted(
                                "things",
                                "new",
                                "size: {type: integer}, tls: {type: object, properties: {key: {type: string}}}",
                                ", {name: v2}")
                        + "---\n" + DEFINITION.formatted("words", "new", "", ""));

        assertThat(unit.get("highlights").toString())
                .contains("things: version v2 added, 1 field removed, 1 field changed, 1 field added");
        assertThat(unit.at("/parts/0/fields").findValuesAsString("path"))
                .containsExactly("spec.versions[v2]", "v1: spec.description", "v1: spec.size", "v1: spec.tls");
        assertThat(unit.at("/parts/1/folded").asBoolean()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"create, 0", "get, 1"})
    void aSecretThatAHookJobMakesIsNoFinding(String verb, int findings) {
        shop.commit("m/a.yaml", """
                {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: r}, rules: [{resources: [secrets], verbs: [%s]}]}
                ---
                apiVersion: batch/v1
                kind: Job
                metadata: {name: certgen, annotations: {helm.sh/hook: pre-install}}
                spec: {template: {spec: {containers: [{args: [create, --secret-name=admission]}]}}}
                ---
                {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {volumes: [{secret: {secretName: admission}}]}}
                """.formatted(verb));

        assertThat(shop.applyTo("dev", "&dryRun=true", plain("web", "m"))
                        .ok()
                        .json()
                        .get("findings"))
                .hasSize(findings);
    }

    private JsonNode diff(String before, String after) {
        for (String manifests : List.of(before, after)) {
            shop.commit("m/a.yaml", manifests);
            shop.apply(plain("web", "m")).committed();
        }
        return shop.in("dev").get("diff").ok().json().at("/resources/0");
    }
}
