package io.stackgate.base.binding;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** How one Java type appears in a document. */
public interface Shape {

    /** Returns the value, or null once the reason has been reported to {@code at}. */
    @Nullable
    Object read(JsonNode node, BindingCursor at);

    JsonNode write(Object value);

    ObjectNode schema();
}
