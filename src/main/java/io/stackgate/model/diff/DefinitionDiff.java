package io.stackgate.model.diff;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.problem.Wording;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** Sums up the change of a CustomResourceDefinition, whose schemas run to thousands of lines, by its versions and their fields. */
final class DefinitionDiff {
    private final List<Fields.Change> changes = new ArrayList<>();
    private final Map<String, Integer> counts = new LinkedHashMap<>();
    private final List<String> versionNews = new ArrayList<>();
    private int remarked;

    DefinitionDiff(JsonNode before, JsonNode after) {
        boolean updated = !before.isMissingNode() && !after.isMissingNode();
        if (updated) {
            changes.addAll(Fields.between(withoutSchemas(before), withoutSchemas(after)));
        }
        Map<String, JsonNode> was = schemas(before);
        Map<String, JsonNode> is = schemas(after);
        for (String version : Fields.union(was.keySet(), is.keySet())) {
            JsonNode old = was.get(version);
            JsonNode now = is.get(version);
            if (old != null && now != null) {
                compare(version + ":", "", old, now);
            } else if (updated) {
                versionNews.add("version " + Wording.oneLine(version) + (old == null ? " added" : " removed"));
            } else {
                changes.add(new Fields.Change("version " + version, version, size(old), size(now)));
            }
        }
        if (remarked > 0) {
            changes.add(new Fields.Change(
                    "how lists and mappings are merged",
                    "",
                    MissingNode.getInstance(),
                    Nodes.string("changes in " + Wording.count(remarked, "field"))));
        }
    }

    /** Without descriptions, and with a field that comes or goes as one change, whatever is below it. */
    List<Fields.Change> changes() {
        return changes;
    }

    /** Such as "version v2 added, 3 fields added, 1 field removed". */
    Optional<String> summary() {
        return Stream.concat(
                        versionNews.stream(),
                        counts.entrySet().stream()
                                .map(count -> Wording.count(count.getValue(), "field") + " " + count.getKey()))
                .reduce((one, other) -> one + ", " + other);
    }

    private void compare(String version, String path, JsonNode old, JsonNode now) {
        if (old.equals(now)) {
            return;
        }
        if (!own(old).equals(own(now)) && withoutMarkers(own(old)).equals(withoutMarkers(own(now)))) {
            remarked++;
        } else if (!own(old).equals(own(now))) {
            changes.add(
                    new Fields.Change(version + " " + (path.isEmpty() ? "(root)" : path), path, own(old), own(now)));
            counts.merge(old.isMissingNode() ? "added" : now.isMissingNode() ? "removed" : "changed", 1, Integer::sum);
        }
        if (!old.isMissingNode() && !now.isMissingNode()) {
            Map<String, JsonNode> was = below(old);
            Map<String, JsonNode> is = below(now);
            Fields.union(was.keySet(), is.keySet())
                    .forEach(step -> compare(
                            version,
                            (path + step).replaceFirst("^\\.", ""),
                            was.getOrDefault(step, MissingNode.getInstance()),
                            is.getOrDefault(step, MissingNode.getInstance())));
        }
    }

    /** What a schema says of its own value. */
    private static JsonNode own(JsonNode schema) {
        return schema instanceof ObjectNode object
                ? Nodes.object()
                        .setAll(object)
                        .remove(
                                schema.path("additionalProperties").isObject()
                                        ? List.of("description", "properties", "items", "additionalProperties")
                                        : List.of("description", "properties", "items"))
                : schema;
    }

    /** A newer generator adds these to hundreds of fields at once. */
    private static JsonNode withoutMarkers(JsonNode schema) {
        return schema instanceof ObjectNode object
                ? Nodes.object()
                        .setAll(object)
                        .remove(List.of(
                                "x-kubernetes-list-type", "x-kubernetes-list-map-keys", "x-kubernetes-map-type"))
                : schema;
    }

    private static Map<String, JsonNode> below(JsonNode schema) {
        Map<String, JsonNode> below = new LinkedHashMap<>();
        schema.path("properties").forEachEntry((name, inner) -> below.put("." + name, inner));
        Optional.ofNullable(schema.get("items")).ifPresent(inner -> below.put("[]", inner));
        Optional.ofNullable(schema.get("additionalProperties"))
                .filter(JsonNode::isObject)
                .ifPresent(inner -> below.put(".*", inner));
        return below;
    }

    private static JsonNode size(@Nullable JsonNode schema) {
        return schema == null ? MissingNode.getInstance() : Nodes.string(Wording.count(count(schema), "field"));
    }

    private static long count(JsonNode schema) {
        return below(schema).values().stream()
                .mapToLong(inner -> 1 + count(inner))
                .sum();
    }

    private static Map<String, JsonNode> schemas(JsonNode definition) {
        Map<String, JsonNode> schemas = new LinkedHashMap<>();
        definition
                .at("/spec/versions")
                .forEach(version ->
                        schemas.put(Nodes.text(version.path("name")), version.at("/schema/openAPIV3Schema")));
        return schemas;
    }

    private static JsonNode withoutSchemas(JsonNode definition) {
        return Nodes.map(
                definition,
                (field, spec) -> !field.equals("spec")
                        ? spec
                        : Nodes.map(
                                spec,
                                (name, versions) -> !name.equals("versions")
                                        ? versions
                                        : Nodes.map(
                                                versions,
                                                (index, version) -> version instanceof ObjectNode object
                                                        ? Nodes.object()
                                                                .setAll(object)
                                                                .without("schema")
                                                        : version)));
    }
}
