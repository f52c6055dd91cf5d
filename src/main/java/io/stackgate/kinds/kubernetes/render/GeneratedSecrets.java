package io.stackgate.kinds.kubernetes.render;

import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Tree;
import io.stackgate.model.manifest.KubernetesObject;
import io.stackgate.model.manifest.Manifests;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Finds the values of Secrets that a render would replace only because a chart makes them up anew each time. */
final class GeneratedSecrets {
    private GeneratedSecrets() {}

    /** What differs again in a second render of the same inputs is generated. That is made only if a value changes at all. */
    static List<String> replaced(Tree before, Tree after, Supplier<Tree> again) {
        Map<String, JsonNode> old = valuesIn(before);
        Map<String, JsonNode> changed = valuesIn(after);
        changed.entrySet()
                .removeIf(value ->
                        old.getOrDefault(value.getKey(), value.getValue()).equals(value.getValue()));
        if (changed.isEmpty()) {
            return List.of();
        }
        changed.entrySet().removeAll(valuesIn(again.get()).entrySet());
        return List.copyOf(changed.keySet());
    }

    private static Map<String, JsonNode> valuesIn(Tree payload) {
        Map<String, JsonNode> values = new TreeMap<>();
        Manifests.read(payload).stream()
                .filter(KubernetesObject::isSecret)
                .forEach(secret -> Stream.of("data", "stringData")
                        .flatMap(field -> secret.content().path(field).propertyStream())
                        .forEach(value -> values.put(
                                Wording.quote(value.getKey()) + " of " + secret.identity(), value.getValue())));
        return values;
    }
}
