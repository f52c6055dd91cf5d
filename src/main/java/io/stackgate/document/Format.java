package io.stackgate.document;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.stackgate.binding.Nodes;
import io.stackgate.problem.ErrorCode;
import io.stackgate.problem.Problem;
import io.stackgate.problem.Wording;
import java.util.List;
import java.util.Optional;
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
        if (this == JSON) {
            return JsonWriter.indented(document).getBytes(US_ASCII);
        }
        String hint = document.has("$schema")
                ? "# yaml-language-server: $schema=" + Nodes.text(document.get("$schema")) + "\n"
                : "";
        return (hint + YamlWriter.write(Nodes.object().setAll(document).without("$schema"))).getBytes(US_ASCII);
    }

    /** Parameters and references multiply their values, so what is written needs a bound of its own. */
    static void checkWritten(int length, int depth) {
        if (length > Limits.STORED.bytes() / 2 || depth >= Limits.STORED.depth()) {
            throw new Problem(
                    ErrorCode.TOO_LARGE,
                    "A document grows past " + Wording.mebibytes(Limits.STORED.bytes() / 2) + " or "
                            + Limits.STORED.depth()
                            + " levels once its values are filled in. Repeat less through parameters and references.");
        }
    }
}
