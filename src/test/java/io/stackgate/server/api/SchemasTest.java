package io.stackgate.server.api;

import static io.stackgate.testing.Documents.core;
import static io.stackgate.testing.Documents.terraform;
import static io.stackgate.testing.Documents.unit;
import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import io.stackgate.base.document.Limits;
import io.stackgate.base.document.SourceFile;
import io.stackgate.model.composition.StackManifest;
import io.stackgate.testing.Client;
import io.stackgate.testing.Service;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** The served schemas, as an independent validator reads them. */
class SchemasTest {
    private final Client anyone = Service.shared().as("nobody");

    @Test
    void everyDocumentOfTheExampleIsValid() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of("examples/shop"))) {
            List<Path> documents = files.filter(file -> file.toString().endsWith(".yaml")
                            && !file.startsWith("examples/shop/services")
                            && !file.startsWith("examples/shop/platform"))
                    .toList();
            assertThat(documents)
                    .hasSizeGreaterThan(15)
                    .allSatisfy(file ->
                            assertThat(complaints(Files.readString(file))).isEmpty());
        }
        assertThat(anyone.get("/schemas").json().propertyNames())
                .contains(
                        "Project",
                        "Environment",
                        "Policy",
                        "Stack",
                        "StackTemplate",
                        "KubernetesManifests",
                        "OciImages",
                        "Terraform",
                        "ViteOciBundle",
                        "FrontendS3Cloudfront");
    }

    static Stream<String> whatTheServiceRefusesIsInvalid() {
        return Stream.of(
                core("Stack", "s", "{template: t, paramters: {}}"),
                core("Stack", "Bad_Name", "{template: t}"),
                core("Environment", "dev", "{changeGate: always}"),
                terraform("db", "{url: {fromReceipt: {pointer: /a}}}"),
                unit("KubernetesManifests", "web", "{source: {path: a}, materialize: {type: helm}}"));
    }

    @ParameterizedTest
    @MethodSource
    void whatTheServiceRefusesIsInvalid(String document) {
        assertThat(complaints(document)).isNotEmpty();
    }

    private List<String> complaints(String document) {
        JsonNode tree =
                SourceFile.of("a.yaml", document).document(Limits.AUTHORED).tree();
        String kind = tree.get("kind").stringValue();
        boolean composes =
                kind.equals("Stack") && tree.get("apiVersion").stringValue().equals(StackManifest.API);
        JsonNode schema = anyone.get("/schemas/" + (composes ? "StackManifest" : kind) + ".json")
                .ok()
                .json();
        return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                .getSchema(schema)
                .validate(tree)
                .stream()
                .map(Object::toString)
                .toList();
    }
}
