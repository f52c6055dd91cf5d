package io.stackgate.base.binding;

import java.math.BigInteger;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Small helpers for JSON trees. */
public final class Nodes {
    private static final JsonNodeFactory FACTORY = JsonNodeFactory.instance;

    private Nodes() {}

    /** Most mappings have few keys, and the default table would be a third of their memory. */
    public static ObjectNode object() {
        return new ObjectNode(FACTORY, new LinkedHashMap<>(4));
    }

    public static ArrayNode array() {
        return FACTORY.arrayNode();
    }

    public static ArrayNode strings(Collection<?> values) {
        ArrayNode array = array();
        values.forEach(value -> array.add(value.toString()));
        return array;
    }

    public static JsonNode string(String text) {
        return FACTORY.stringNode(text);
    }

    /** Always the narrowest node type, since Jackson holds an int and a long of one value to be different. */
    public static JsonNode integer(BigInteger value) {
        if (value.bitLength() < Integer.SIZE) {
            return FACTORY.numberNode(value.intValue());
        }
        return value.bitLength() < Long.SIZE ? FACTORY.numberNode(value.longValue()) : FACTORY.numberNode(value);
    }

    /** The node's text if it is a string, and otherwise the empty string. */
    public static String text(JsonNode node) {
        return node.isString() ? node.stringValue() : "";
    }

    /** Extends an RFC 6901 pointer by one key. */
    public static String pointer(String parent, Object key) {
        return parent + "/" + key.toString().replace("~", "~0").replace("/", "~1");
    }

    /**
     * A mapping or list with each member replaced. The function gets the member's key or index. If it changes none, the
     * result is the node itself, so copy that before editing it.
     */
    @SuppressWarnings("ReferenceEquality")
    public static JsonNode map(JsonNode node, BiFunction<String, JsonNode, JsonNode> replacement) {
        if (node instanceof ObjectNode object) {
            ObjectNode result = object;
            for (Map.Entry<String, JsonNode> field : object.properties()) {
                JsonNode replaced = replacement.apply(field.getKey(), field.getValue());
                if (replaced != field.getValue()) {
                    result = (result == object ? object().setAll(object) : result).set(field.getKey(), replaced);
                }
            }
            return result;
        }
        if (node instanceof ArrayNode list) {
            ArrayNode result = list;
            for (int i = 0; i < list.size(); i++) {
                JsonNode replaced = replacement.apply(Integer.toString(i), list.get(i));
                if (replaced != list.get(i)) {
                    result = (result == list ? array().addAll(list) : result).set(i, replaced);
                }
            }
            return result;
        }
        return node;
    }

    /** As Helm merges values: mappings key by key, and all else by replacing it. */
    public static ObjectNode merged(ObjectNode below, JsonNode above) {
        ObjectNode merged = object().setAll(below);
        above.forEachEntry((key, value) -> merged.set(
                key, value.isObject() && merged.get(key) instanceof ObjectNode inner ? merged(inner, value) : value));
        return merged;
    }

    /** Every string value in the tree. */
    public static Stream<String> texts(JsonNode node) {
        return node.isString()
                ? Stream.of(node.stringValue())
                : node.valueStream().flatMap(Nodes::texts);
    }

    public static String describe(JsonNode node) {
        return switch (node.getNodeType()) {
            case OBJECT -> "a mapping";
            case ARRAY -> "a list";
            case STRING -> "a string";
            case BOOLEAN -> "a boolean";
            case NUMBER -> node.isIntegralNumber() ? "an integer" : "a number";
            default -> "empty";
        };
    }
}
