package io.stackgate.model.composition;

import io.stackgate.base.binding.Nodes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/**
 * A scalar inside an object.
 *
 * @param path as verdicts write it: keys joined by dots, and a list's item by its name if all have one
 * @param pointer the same place without ambiguity
 */
public record ScalarField(String path, String pointer, JsonNode value) {

    private record Step(JsonNode parent, Object key) {}

    /** The leaves whose value is wanted. Paths are worked out only for those, since definitions have very many. */
    public static List<ScalarField> find(JsonNode root, Predicate<JsonNode> wanted) {
        List<ScalarField> found = new ArrayList<>();
        walk(root, new ArrayDeque<>(), wanted, found);
        return found;
    }

    private static void walk(JsonNode node, Deque<Step> steps, Predicate<JsonNode> wanted, List<ScalarField> found) {
        BiConsumer<Object, JsonNode> descend = (key, member) -> {
            steps.addLast(new Step(node, key));
            walk(member, steps, wanted, found);
            steps.removeLast();
        };
        if (node.isObject()) {
            node.forEachEntry(descend);
        } else if (node.isArray()) {
            IntStream.range(0, node.size()).forEach(i -> descend.accept(i, node.get(i)));
        } else if (!node.isNull() && wanted.test(node)) {
            found.add(at(steps, node));
        }
    }

    private static ScalarField at(Deque<Step> steps, JsonNode value) {
        StringBuilder path = new StringBuilder();
        String pointer = "";
        for (Step step : steps) {
            pointer = Nodes.pointer(pointer, step.key);
            if (step.key instanceof Integer index) {
                boolean named = step.parent
                        .valueStream()
                        .allMatch(item -> item.path("name").isString());
                path.append('[')
                        .append(named ? Nodes.text(step.parent.get(index).path("name")) : index)
                        .append(']');
            } else {
                path.append(path.isEmpty() ? "" : ".").append(step.key);
            }
        }
        return new ScalarField(path.toString(), pointer, value);
    }
}
