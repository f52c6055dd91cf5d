package io.stackgate.base.document;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.binding.Nodes;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Origin;
import java.util.Arrays;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One document of a file, which can say where each of its values stands. */
public final class Document implements Origin {
    private final SourceFile file;
    private final JsonNode tree;
    private final int start;
    private final int end;
    private final Origin origin;

    Document(SourceFile file, JsonNode tree, int start, int end, Origin origin) {
        this.file = file;
        this.tree = tree;
        this.start = start;
        this.end = end;
        this.origin = origin;
    }

    public SourceFile file() {
        return file;
    }

    public JsonNode tree() {
        return tree;
    }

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
