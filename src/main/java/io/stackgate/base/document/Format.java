package io.stackgate.base.document;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.stackgate.base.binding.Nodes;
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
        WrittenSizeLimit.check(document);
        if (this == JSON) {
            return JsonWriter.indented(document).getBytes(US_ASCII);
        }
        String hint = document.has("$schema")
                ? "# yaml-language-server: $schema=" + Nodes.text(document.get("$schema")) + "\n"
                : "";
        return (hint + YamlWriter.write(Nodes.object().setAll(document).without("$schema"))).getBytes(US_ASCII);
    }
}
