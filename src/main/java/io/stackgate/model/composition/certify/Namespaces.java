package io.stackgate.model.composition.certify;

import io.stackgate.model.composition.BuiltIns;
import io.stackgate.model.composition.ClusterObject;
import io.stackgate.model.composition.ClusterObjects;
import io.stackgate.model.composition.Composition;
import io.stackgate.model.composition.Finding;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The namespaces that must exist already, and that those which the stack creates come before their contents. */
final class Namespaces implements Check {

    @Override
    public String id() {
        return "namespaces";
    }

    @Override
    public List<Finding> findings(Composition composition) {
        ClusterObjects pool = composition.applied();
        Map<List<String>, ClusterObject> firstUsers = new LinkedHashMap<>();
        pool.items().stream()
                .filter(item -> !item.identity().namespace().isEmpty())
                .forEach(item -> firstUsers.putIfAbsent(List.of(item.identity().namespace(), item.component()), item));
        Stream<Finding> late = firstUsers.values().stream()
                .filter(user ->
                        !BuiltIns.exists(BuiltIns.namespace(user.identity().namespace())))
                .flatMap(user -> pool.holders(BuiltIns.namespace(user.identity().namespace())).stream()
                        .limit(1)
                        .flatMap(namespace -> CreationOrder.tooLate("namespace", namespace, user).stream()));
        Stream<Finding> absent = absent(pool).entrySet().stream()
                .map(needed -> Finding.warn(
                                "namespace-must-exist",
                                needed.getValue(),
                                "The namespace " + needed.getKey() + " must already exist: no component creates it.",
                                BuiltIns.exists(BuiltIns.namespace(needed.getKey()))
                                        ? "Every cluster has it, so there is nothing to do."
                                        : "Create it on the cluster first, or add it to a component.")
                        .lacking(BuiltIns.namespace(needed.getKey())));
        return Stream.concat(late, absent).toList();
    }

    @Override
    public String summary(Composition composition) {
        ClusterObjects pool = composition.applied();
        Set<String> absent = absent(pool).keySet();
        long created = pool.claims().stream()
                .filter(claims -> claims.get(0).is("", "Namespace"))
                .count();
        return "%d created, %d must already exist%s"
                .formatted(created, absent.size(), absent.isEmpty() ? "" : " (" + String.join(", ", absent) + ")");
    }

    /** Each with its first user. */
    private static SortedMap<String, ClusterObject> absent(ClusterObjects pool) {
        SortedMap<String, ClusterObject> absent = new TreeMap<>();
        for (ClusterObject item : pool.items()) {
            String namespace = item.identity().namespace();
            if (!namespace.isEmpty()
                    && pool.holders(BuiltIns.namespace(namespace)).isEmpty()) {
                absent.putIfAbsent(namespace, item);
            }
        }
        return absent;
    }
}
