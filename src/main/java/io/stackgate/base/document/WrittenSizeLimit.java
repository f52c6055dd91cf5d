package io.stackgate.base.document;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** The bound on what is written. It needs one of its own, since parameters and references multiply their values. */
public final class WrittenSizeLimit {
    private int values;
    private int characters;

    /** Refuses a tree that is too large to be written and read again. It stops at the limit, however much the tree shares. */
    public static JsonNode check(JsonNode tree) {
        new WrittenSizeLimit().add(tree);
        return tree;
    }

    /** The same for one of several parts of a document. */
    public void add(JsonNode part) {
        add(part, 0);
    }

    /** No fewer bytes than these are written for a value whose members are indented that far, in either format. */
    public static long leastBytes(JsonNode node, int indent) {
        // A decimal digit holds less than four bits.
        long bytes = node.isBigInteger()
                ? node.bigIntegerValue().bitLength() / 4
                : Nodes.text(node).length();
        if (node.isObject()) {
            for (Map.Entry<String, JsonNode> field : node.properties()) {
                bytes += indent + field.getKey().length() + 2 + leastBytes(field.getValue(), indent + 2);
            }
        } else {
            // In YAML a list's dash stands in the indentation of what it holds.
            for (JsonNode item : node) {
                bytes += (item.isEmpty() ? indent : 0) + leastBytes(item, indent);
            }
        }
        return bytes;
    }

    static void checkText(int length, int depth) {
        if (length > Limits.WRITTEN.bytes() || depth >= Limits.WRITTEN.depth()) {
            throw exceeded();
        }
    }

    private void add(JsonNode node, int depth) {
        characters += Nodes.text(node).length();
        checkText(characters, depth);
        if (++values > Limits.WRITTEN.values()) {
            throw exceeded();
        }
        for (JsonNode member : node) {
            add(member, depth + 1);
        }
    }

    private static Problem exceeded() {
        return new Problem(
                ErrorCode.TOO_LARGE,
                "A document grows past %s, %d values or %d levels once its values are filled in. Repeat less through parameters and references."
                        .formatted(
                                Wording.mebibytes(Limits.WRITTEN.bytes()),
                                Limits.WRITTEN.values(),
                                Limits.WRITTEN.depth()));
    }
}
