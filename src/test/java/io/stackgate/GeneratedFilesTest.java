package io.stackgate;

import static java.util.stream.Collectors.joining;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.document.JsonWriter;
import io.stackgate.base.document.YamlWriter;
import io.stackgate.model.desired.UnitKind;
import io.stackgate.model.driver.Drivers;
import io.stackgate.model.resource.ApiGroups;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.Plane;
import io.stackgate.testing.Generated;
import io.stackgate.testing.Service;
import java.io.IOException;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class GeneratedFilesTest {

    @Test
    void theOpenApiDocumentIsTheRunningServices() throws IOException {
        JsonNode served = JsonMapper.shared()
                .readTree(JsonWriter.canonical(
                        Service.shared().as("").get("/v3/api-docs").ok().json()));
        Generated.check("openapi/stackgate.yaml", YamlWriter.write(served));
    }

    @Test
    void theResourceModelPageIsTheTableOfFamilies() throws IOException {
        String families =
                Arrays.stream(Family.values()).map(GeneratedFilesTest::row).collect(joining());
        String kinds = Service.shared().bean(Drivers.class).catalog().kinds().stream()
                .map(GeneratedFilesTest::row)
                .collect(joining());
        Generated.check("docs/resource-model.md", """
                # Resource model

                <!-- Generated from the Family and UnitKind types: mvn test -Dtest=GeneratedFilesTest -Dregenerate -->

                A document lives in one of three planes: the source branches, an environment's desired branch, or its observed
                branch. A stored file ends in `.yaml`, `.yml` or `.json`. [Stored format](format.md) has the rest of each branch.

                ## Families

                | Family | Selectors | Address | Authored at | Read from | Stored at |
                |---|---|---|---|---|---|
                %s
                ## Unit kinds

                `Component` has the `apiVersion` `%s`, the others `%s`, and artifacts `%s`.

                | Kind | Driver | Driver version | Artifacts |
                |---|---|---|---|
                %s""".formatted(
                        families, ApiGroups.OWN_UNIT, ApiGroups.UNIT, ApiGroups.ARTIFACT, kinds));
    }

    private static String row(Family family) {
        String stored = family.plane() == Plane.SOURCE ? "-" : "`" + family.stem("<address>") + "`";
        return "| %s | `%s`, `%s` | `%s` | %s | %s | %s |\n"
                .formatted(
                        family.title(),
                        family.singular(),
                        family.plural(),
                        family.addressForm(),
                        family.authoredPath().map(path -> "`" + path + "`").orElse("-"),
                        Binder.word(family.plane()),
                        stored);
    }

    private static String row(UnitKind kind) {
        String artifacts = kind.artifacts().entrySet().stream()
                .map(artifact ->
                        "`" + artifact.getKey() + "` (" + artifact.getValue().kind() + ")")
                .collect(joining(", "));
        return "| %s | `%s` | %d | %s |\n"
                .formatted(kind.name(), kind.driver(), kind.version(), artifacts.isEmpty() ? "-" : artifacts);
    }
}
