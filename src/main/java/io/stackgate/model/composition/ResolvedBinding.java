package io.stackgate.model.composition;

import io.stackgate.base.binding.Nodes;
import java.util.List;
import tools.jackson.databind.JsonNode;

/**
 * A binding whose two ends have been found.
 *
 * @param upstream the path of the value in the profile
 * @param pointer the place inside its object
 */
public record ResolvedBinding(
        String component, String field, String upstream, JsonNode value, BindingTarget place, String pointer) {

    /** Stands where a value has yet to be filled in. */
    public static final String PLACEHOLDER = "confighubplaceholder";

    /** The object that it writes into, as {@link ClusterObject#target} names it. */
    List<String> target() {
        return List.of(component, place.resourceType(), place.resourceName());
    }

    ResolvedBinding in(String other) {
        return new ResolvedBinding(other, field, upstream, value, place, pointer);
    }

    public static boolean isPlaceholder(JsonNode value) {
        return Nodes.text(value).contains(PLACEHOLDER);
    }
}
