package io.stackgate.query;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.binding.Nodes;
import io.stackgate.base.problem.Origin;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.model.app.AppDocument;
import io.stackgate.model.composition.StackManifest;
import io.stackgate.model.desired.UnitKind;
import io.stackgate.model.driver.Drivers;
import io.stackgate.model.resource.ApiGroups;
import io.stackgate.model.resource.TemplateShape;
import io.stackgate.model.source.AuthoredStack;
import io.stackgate.model.source.AuthoredTemplate;
import io.stackgate.model.source.AuthoredUnit;
import io.stackgate.model.source.EnvironmentDocument;
import io.stackgate.model.source.ProjectDocument;
import io.stackgate.model.state.Catalog;
import io.stackgate.project.policy.Policy;
import io.stackgate.workflow.fleet.FleetManifest;
import java.util.Collections;
import java.util.List;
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
        add("App", appSchema(drivers.catalog()));
    }

    /** An App has the renderers' own fields. None is required in one place, since an environment's are merged over the App's. */
    private static ObjectNode appSchema(Catalog catalog) {
        JsonNode unit = Binder.schema(catalog.kind(ApiGroups.UNIT, "KubernetesManifests", Origin.file("App"))
                        .authored())
                .path("properties");
        ObjectNode fields = Nodes.object()
                .set("template", Binder.schema(AppDocument.Template.class).without("required"));
        for (JsonNode renderer : unit.at("/materialize/anyOf")) {
            ObjectNode form = ((ObjectNode) renderer.deepCopy()).without("required");
            form.withObjectProperty("properties")
                    .without("type")
                    .putObject("path")
                    .put("type", "string")
                    .put("description", "A folder of the repository.");
            form.withObjectProperty("properties")
                    .findParents("pattern")
                    .forEach(text -> ((ObjectNode) text).remove("pattern"));
            fields.set(Nodes.text(renderer.at("/properties/type/const")), form);
        }
        ObjectNode schema = Binder.schema(AppDocument.class);
        for (String place : List.of(
                "/properties/spec/properties",
                "/properties/spec/properties/environments/additionalProperties/properties")) {
            fields.forEachEntry((name, form) -> ((ObjectNode) schema.at(place + "/" + name))
                    .without("anyOf")
                    .setAll((ObjectNode) form));
        }
        return schema;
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
