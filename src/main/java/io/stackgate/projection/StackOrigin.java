package io.stackgate.projection;

import io.stackgate.problem.Fault;
import io.stackgate.problem.Origin;
import io.stackgate.resource.Expansion;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;

/** Finds where a value of a Stack's Unit was written: in the Stack if it is a parameter, and else in the template. */
record StackOrigin(Origin stack, @Nullable Origin template, String unit, JsonNode unitTemplate) implements Origin {

    @Override
    public Fault fault(String pointer, String message) {
        JsonNode node = unitTemplate;
        for (JsonPointer rest = JsonPointer.compile(pointer); ; rest = rest.tail()) {
            Optional<String> parameter = Expansion.parameterAt(node);
            if (parameter.isPresent()) {
                return stack.fault("/spec/parameters/" + parameter.get() + rest, message);
            }
            if (rest.matches()) {
                break;
            }
            node = node.isArray() ? node.path(rest.getMatchingIndex()) : node.path(rest.getMatchingProperty());
        }
        return template != null
                ? template.fault("/spec/unitTemplates/" + unit + "/spec" + pointer, message)
                : stack.fault(
                        "/spec/template",
                        message + (pointer.isEmpty() ? "" : " (In the template, at " + pointer + ".)"));
    }
}
