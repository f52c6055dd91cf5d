package io.stackgate.base.binding;

import io.stackgate.base.problem.Wording;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** A sealed type. Its variants are told apart by their tags or, if they have none, by the fields they have. */
record UnionShape(List<RecordShape> variants) implements Shape {

    @Override
    public @Nullable Object read(JsonNode node, BindingCursor at) {
        if (!node.isObject()) {
            at.expected("a mapping", node);
            return null;
        }
        List<RecordShape> fitting = variants;
        for (String tag : variants.get(0).tags().keySet()) {
            JsonNode given = node.path(tag);
            if (at.isPlaceholder(given)) {
                return null;
            }
            List<String> allowed = fitting.stream()
                    .map(variant -> variant.tags().get(tag))
                    .distinct()
                    .toList();
            fitting = fitting.stream()
                    .filter(variant -> Nodes.text(given).equals(variant.tags().get(tag)))
                    .toList();
            if (fitting.isEmpty()) {
                at.child(node.has(tag) ? tag : misspelling(tag, node))
                        .fault("'" + tag + "' must be one of: " + Wording.list(allowed) + ".");
                return null;
            }
        }
        return Collections.max(
                        fitting,
                        Comparator.comparingLong(variant ->
                                variant.names().stream().filter(node::has).count()))
                .read(node, at);
    }

    @Override
    public JsonNode write(Object value) {
        return variants.stream()
                .filter(variant -> variant.type().isInstance(value))
                .findFirst()
                .orElseThrow()
                .write(value);
    }

    @Override
    public ObjectNode schema() {
        ObjectNode schema = Nodes.object();
        ArrayNode options = schema.putArray("anyOf");
        variants.forEach(variant -> options.add(variant.schema()));
        return schema;
    }

    /** The key that was probably meant to be the tag, or else the tag. */
    private String misspelling(String tag, JsonNode node) {
        List<String> unknown = node.propertyNames().stream()
                .filter(key ->
                        variants.stream().noneMatch(variant -> variant.names().contains(key)))
                .toList();
        return Wording.nearest(tag, unknown).orElse(tag);
    }
}
