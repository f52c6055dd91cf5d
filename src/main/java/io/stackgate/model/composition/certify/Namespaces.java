package io.stackgate.model.composition.certify;

import io.stackgate.model.composition.BuiltIns;
import io.stackgate.model.composition.ClusterObject;
import io.stackgate.model.composition.ClusterObjects;
import io.stackgate.model.composition.Finding;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The namespaces that must exist already, and that those which the stack creates come before their contents. */
final class Namespaces {
    private Namespaces() {}

    static Certification.Result check(ClusterObjects pool) {
        Map<List<String>, ClusterObject> firstUsers = new LinkedHashMap<>();
        pool.items().stream()
                .filter(item -> item.namespace()
                        .filter(namespace -> !BuiltIns.exists(namespace))
                        .isPresent())
                .forEach(item -> firstUsers.putIfAbsent(List.of(item.identity().namespace(), item.component()), item));
        Stream<Finding> late = firstUsers.values().stream()
                .flatMap(user -> CreationOrder.tooLate("namespace", pool.namespacesOf(user), user).stream());

        SortedMap<String, Finding> absent = new TreeMap<>();
        pool.inForeignNamespaces()
                .forEach(user -> absent.computeIfAbsent(user.identity().namespace(), name -> mustExist(name, user)));
        long created = pool.claims().stream()
                .filter(claims -> claims.get(0).is("", "Namespace"))
                .count();
        String names = absent.isEmpty() ? "" : " (" + String.join(", ", absent.keySet()) + ")";
        String summary = "%d created, %d must already exist%s".formatted(created, absent.size(), names);
        return Certification.Result.of("namespaces", Stream.concat(late, absent.values().stream()), summary);
    }

    private static Finding mustExist(String name, ClusterObject user) {
        String message = "The namespace " + name + " must already exist: no component creates it.";
        String remedy = BuiltIns.exists(BuiltIns.namespace(name))
                ? "Every cluster has it, so there is nothing to do."
                : "Create it on the cluster first, or add it to a component.";
        return Finding.warn("namespace-must-exist", user, message, remedy).lacking(BuiltIns.namespace(name));
    }
}
