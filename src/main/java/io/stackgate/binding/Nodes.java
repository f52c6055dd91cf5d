package io.stackgate.binding;

import java.util.LinkedHashMap;

import java.math.BigInteger;
import java.util.Collection;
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

    /** A copy of a mapping or list with each member replaced. The function gets the member's key or index. */
    public static JsonNode map(JsonNode node, BiFunction<String, JsonNode, JsonNode> replacement) {
        if (node.isObject()) {
            ObjectNode copy = object();
            node.properties()
                    .forEach(field -> copy.set(field.getKey(), replacement.apply(field.getKey(), field.getValue())));
            return copy;
        }
        if (node.isArray()) {
            ArrayNode copy = array();
            for (int i = 0; i < node.size(); i++) {
                copy.add(replacement.apply(Integer.toString(i), node.get(i)));
            }
            return copy;
        }
        return node;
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
