package io.stackgate.document;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.stackgate.binding.Nodes;
import io.stackgate.problem.ErrorCode;
import io.stackgate.problem.Problem;
import io.stackgate.problem.Wording;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The two ways in which a document is stored. */
public enum Format {
    YAML,
    JSON;

    /** Every extension that a document's file may have. */
    public static final List<String> EXTENSIONS = List.of(".yaml", ".yml", ".json");

    public static Format of(String path) {
        return path.endsWith(".json") ? JSON : YAML;
    }

    /** The path without its extension, if it is a document's. */
    public static Optional<String> stem(String path) {
        int dot = path.lastIndexOf('.');
        return dot > 0 && EXTENSIONS.contains(path.substring(dot))
                ? Optional.of(path.substring(0, dot))
                : Optional.empty();
    }

    public String extension() {
        return this == JSON ? ".json" : ".yaml";
    }

    /** The file's bytes. YAML carries {@code $schema} as the comment that editors look for. */
    public byte[] write(ObjectNode document) {
        checkSize(document);
        if (this == JSON) {
            return JsonWriter.indented(document).getBytes(US_ASCII);
        }
        String hint = document.has("$schema")
                ? "# yaml-language-server: $schema=" + Nodes.text(document.get("$schema")) + "\n"
                : "";
        return (hint + YamlWriter.write(Nodes.object().setAll(document).without("$schema"))).getBytes(US_ASCII);
    }

    /** Refuses a tree that is too large to be written and read again. It stops at the limit, however much the tree shares. */
    public static JsonNode checkSize(JsonNode tree) {
        new Measure().add(tree, 0);
        return tree;
    }

    /** Parameters and references multiply their values, so what is written needs a bound of its own. */
    static void checkWritten(int length, int depth) {
        if (length > Limits.WRITTEN.bytes() || depth >= Limits.WRITTEN.depth()) {
            throw grown();
        }
    }

    private static final class Measure {
        private int values;
        private int characters;

        void add(JsonNode node, int depth) {
            characters += Nodes.text(node).length();
            checkWritten(characters, depth);
            if (++values > Limits.WRITTEN.values()) {
                throw grown();
            }
            for (JsonNode member : node) {
                add(member, depth + 1);
            }
        }
    }

    private static Problem grown() {
        return new Problem(
                ErrorCode.TOO_LARGE,
                "A document grows past %s, %d values or %d levels once its values are filled in. Repeat less through parameters and references."
                        .formatted(
                                Wording.mebibytes(Limits.WRITTEN.bytes()),
                                Limits.WRITTEN.values(),
                                Limits.WRITTEN.depth()));
    }
}
