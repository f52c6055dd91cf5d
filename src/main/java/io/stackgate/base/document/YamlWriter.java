package io.stackgate.base.document;

import java.util.Map;
import tools.jackson.databind.JsonNode;

/**
 * Writes block-style YAML, byte for byte as PyYAML does by default. A Receipt names its Unit by blob id, so other bytes
 * for the same document would make evidence stale whenever a team switched tools. SnakeYAML's emitter differs in its
 * escapes, its folding and its choice of quotes.
 */
public final class YamlWriter {
    private static final int LONGEST_INLINE_KEY = 122;

    private final YamlText out;

    private YamlWriter(Dialect dialect) {
        out = new YamlText(dialect);
    }

    public static String write(JsonNode tree) {
        return write(tree, Dialect.STANDARD);
    }

    public static String write(JsonNode tree, Dialect dialect) {
        YamlWriter writer = new YamlWriter(dialect);
        writer.node(tree, 0, 0);
        return writer.out.append("\n").toString();
    }

    /** Writes a node that starts at the current column, and whose further lines are indented as given. */
    private void node(JsonNode node, int indent, int depth) {
        WrittenSizeLimit.checkText(out.length(), depth);
        if (!isBlock(node)) {
            scalar(node, indent);
        } else if (node.isObject()) {
            for (Map.Entry<String, JsonNode> field : node.properties()) {
                out.moveTo(indent);
                field(field.getKey(), field.getValue(), indent, depth + 1);
            }
        } else {
            for (JsonNode item : node) {
                out.moveTo(indent).append("- ");
                node(item, indent + 2, depth + 1);
            }
        }
    }

    private void field(String key, JsonNode value, int indent, int depth) {
        if (!standsInline(key)) {
            out.append("? ").string(key, indent + 2, true);
            out.moveTo(indent).append(": ");
            node(value, indent + 2, depth);
        } else if (isBlock(value)) {
            out.string(key, indent, false);
            int inner = value.isArray() ? indent : indent + 2;
            out.append(":").newLine(inner);
            node(value, inner, depth);
        } else {
            out.string(key, indent, false);
            out.append(": ");
            node(value, indent + 2, depth);
        }
    }

    /** PyYAML does not count the escapes, and so writes some keys that no parser reads back. */
    private boolean standsInline(String key) {
        return !key.isEmpty()
                && key.codePointCount(0, key.length()) <= LONGEST_INLINE_KEY
                && !YamlText.hasLineBreak(key)
                && (key.length() <= LONGEST_INLINE_KEY || out.widthOf(key) <= Limits.KEY_LENGTH);
    }

    private void scalar(JsonNode node, int indent) {
        if (node.isString()) {
            out.string(node.stringValue(), indent, true);
        } else if (node.isFloatingPointNumber()) {
            out.append(floating(node.doubleValue()));
        } else {
            out.append(node.isContainer() || node.isNull() ? node.toString() : node.asString());
        }
    }

    private static String floating(double value) {
        if (!Double.isFinite(value)) {
            return Double.isNaN(value) ? ".nan" : value > 0 ? ".inf" : "-.inf";
        }
        String printed = Floats.print(value);
        return printed.contains(".") ? printed : printed.replace("e", ".0e");
    }

    private static boolean isBlock(JsonNode node) {
        return node.isContainer() && !node.isEmpty();
    }
}
