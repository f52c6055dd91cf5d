package io.stackgate.base.binding;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The shapes of lists, maps and free-form trees. All keep the order of their members. */
final class CollectionShapes {
    private CollectionShapes() {}

    record ListOf(Shape item) implements Shape {
        @Override
        public @Nullable Object read(JsonNode node, BindingCursor at) {
            if (!node.isArray()) {
                at.expected("a list", node);
                return null;
            }
            List<Object> items = new ArrayList<>();
            for (int i = 0; i < node.size(); i++) {
                Object value = at.child(i).read(item, node.get(i));
                if (value != null) {
                    items.add(value);
                }
            }
            return items.size() == node.size() ? List.copyOf(items) : null;
        }

        @Override
        public JsonNode write(Object value) {
            ArrayNode array = Nodes.array();
            ((List<?>) value).forEach(member -> array.add(item.write(member)));
            return array;
        }

        @Override
        public ObjectNode schema() {
            return Nodes.object().put("type", "array").set("items", item.schema());
        }
    }

    record MapOf(Shape key, Shape member) implements Shape {
        @Override
        public @Nullable Object read(JsonNode node, BindingCursor at) {
            if (!node.isObject()) {
                at.expected("a mapping", node);
                return null;
            }
            Map<Object, Object> members = new LinkedHashMap<>();
            for (Map.Entry<String, JsonNode> field : node.properties()) {
                BindingCursor here = at.child(field.getKey());
                Object name = key.read(Nodes.string(field.getKey()), here);
                Object value = here.read(member, field.getValue());
                if (name != null && value != null) {
                    members.put(name, value);
                }
            }
            return members.size() == node.size() ? Collections.unmodifiableMap(members) : null;
        }

        @Override
        public JsonNode write(Object value) {
            ObjectNode object = Nodes.object();
            ((Map<?, ?>) value)
                    .forEach((name, item) -> object.set(key.write(name).stringValue(), member.write(item)));
            return object;
        }

        @Override
        public ObjectNode schema() {
            return Nodes.object()
                    .put("type", "object")
                    .set("propertyNames", key.schema())
                    .set("additionalProperties", member.schema());
        }
    }

    /** Content whose form is its author's business. */
    record Free(boolean mapping) implements Shape {
        @Override
        public @Nullable Object read(JsonNode node, BindingCursor at) {
            if (mapping && !node.isObject()) {
                at.expected("a mapping", node);
                return null;
            }
            return node;
        }

        @Override
        public JsonNode write(Object value) {
            return (JsonNode) value;
        }

        @Override
        public ObjectNode schema() {
            return mapping ? Nodes.object().put("type", "object") : Nodes.object();
        }
    }
}
