package io.stackgate.model.projection;

import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Origin;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.desired.Expansion;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;

/** Finds where a value of a Stack's Unit was written: in the Stack if it is a parameter, and else in the template. */
record StackOrigin(Origin stack, @Nullable Origin template, String unit, JsonNode unitTemplate) implements Origin {

    /** A Stack that comes without its template reads files at a commit that its request does not name, so a fault does. */
    static Problem namingCommit(Problem problem, Origin origin, Optional<Revision> read) {
        return origin instanceof StackOrigin written && written.template == null && read.isPresent()
                ? problem.mapping(fault -> new Fault(
                        fault.file(),
                        fault.line(),
                        fault.column(),
                        fault.pointer(),
                        fault.message() + " (Its files were read at commit "
                                + read.get().abbreviated() + ". To move that, supply its template too.)"))
                : problem;
    }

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
