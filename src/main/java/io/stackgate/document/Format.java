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
        checkValues(document);
        if (this == JSON) {
            return JsonWriter.indented(document).getBytes(US_ASCII);
        }
        String hint = document.has("$schema")
                ? "# yaml-language-server: $schema=" + Nodes.text(document.get("$schema")) + "\n"
                : "";
        return (hint + YamlWriter.write(Nodes.object().setAll(document).without("$schema"))).getBytes(US_ASCII);
    }

    /** Refuses a tree that could be written, but not read again. It stops at the limit, however much the tree shares. */
    public static void checkValues(JsonNode tree) {
        countDown(tree, Limits.WRITTEN.values(), 0);
    }

    /** Parameters and references multiply their values, so what is written needs a bound of its own. */
    static void checkWritten(int length, int depth) {
        if (length > Limits.WRITTEN.bytes() || depth >= Limits.WRITTEN.depth()) {
            throw grown();
        }
    }

    private static int countDown(JsonNode node, int allowed, int depth) {
        if (allowed == 0 || depth >= Limits.WRITTEN.depth()) {
            throw grown();
        }
        int left = allowed - 1;
        for (JsonNode member : node) {
            left = countDown(member, left, depth + 1);
        }
        return left;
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
