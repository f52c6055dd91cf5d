package io.stackgate.inspect;

import io.stackgate.binding.Binder;
import io.stackgate.binding.Nodes;
import io.stackgate.composition.StackManifest;
import io.stackgate.driver.Drivers;
import io.stackgate.fleet.FleetManifest;
import io.stackgate.problem.Problem;
import io.stackgate.problem.Wording;
import io.stackgate.project.Policy;
import io.stackgate.resource.AuthoredStack;
import io.stackgate.resource.AuthoredTemplate;
import io.stackgate.resource.AuthoredUnit;
import io.stackgate.resource.EnvironmentDocument;
import io.stackgate.resource.ProjectDocument;
import io.stackgate.resource.TemplateShape;
import io.stackgate.resource.UnitKind;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The JSON Schemas of the documents that people write, generated from the types that read them. */
@Component
public final class AuthoredSchemas {
    private final Map<String, ObjectNode> byKind = new TreeMap<>();

    public AuthoredSchemas(Drivers drivers) {
        Map.of(
                        "Project",
                        ProjectDocument.class,
                        "Environment",
                        EnvironmentDocument.class,
                        "Policy",
                        Policy.class,
                        "StackTemplate",
                        AuthoredTemplate.class,
                        "Stack",
                        AuthoredStack.class,
                        "StackManifest",
                        StackManifest.class,
                        "Fleet",
                        FleetManifest.class)
                .forEach((kind, type) -> add(kind, Binder.schema(type)));
        for (UnitKind kind : drivers.catalog().kinds()) {
            ObjectNode schema = Binder.schema(AuthoredUnit.class);
            schema.withObjectProperty("properties")
                    .set("spec", Binder.schema(kind.authored()))
                    .putObject("kind")
                    .put("const", kind.name());
            schema.withObjectProperty("properties").putObject("apiVersion").put("const", kind.apiVersion());
            add(kind.name(), schema);
        }
    }

    public Set<String> kinds() {
        return Collections.unmodifiableSet(byKind.keySet());
    }

    public JsonNode of(String kind) {
        ObjectNode schema = byKind.get(kind);
        if (schema == null) {
            throw Problem.notFound("There is no schema " + Wording.quote(kind) + ". " + Wording.choices(kind, kinds()));
        }
        return schema;
    }

    private void add(String kind, ObjectNode schema) {
        schema.withObjectProperty("properties").putObject("$schema").put("type", "string");
        ObjectNode whole = Nodes.object()
                .put("$schema", "https://json-schema.org/draft/2020-12/schema")
                .put("title", kind)
                .setAll(schema);
        byKind.put(kind, whole.set("$defs", TemplateShape.definitions()));
    }
}
