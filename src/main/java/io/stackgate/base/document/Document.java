package io.stackgate.base.document;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.binding.Nodes;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Origin;
import java.util.Arrays;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One document of a file, which can say where each of its values stands. */
public record Document(SourceFile file, JsonNode tree, int start, int end, Origin origin) implements Origin {

    /** Of the bytes as sent: from this document's first node to the next one's, and for the first from byte zero. */
    public Digest digest() {
        return Digest.of(Arrays.copyOfRange(file.bytes(), start, end));
    }

    /** The tree without {@code $schema}, which is a hint for editors and no part of the content. */
    public JsonNode content() {
        if (tree instanceof ObjectNode object && object.has("$schema")) {
            return Nodes.object().setAll(object).without("$schema");
        }
        return tree;
    }

    public <T> T as(Class<T> type) {
        return Binder.read(content(), type, this);
    }

    @Override
    public Fault fault(String pointer, String message) {
        return origin.fault(pointer, message);
    }
}
