package io.stackgate.query;

import io.stackgate.project.Snapshot;
import io.stackgate.project.controls.Environment;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** A project's environments in the order in which a release passes through them. */
public final class PromotionOrder {
    private PromotionOrder() {}

    /** Each comes after its sources, except where two promote into each other. Those with faults are included. */
    public static List<String> of(Snapshot snapshot) {
        return afterNeeds(
                snapshot.environmentNames(),
                name -> snapshot.controls()
                        .find(name)
                        .map(Environment::allowedSources)
                        .orElse(List.of()));
    }

    /** Sorts any graph that way. A cycle is cut where it closes. */
    public static <T> List<T> afterNeeds(Collection<T> nodes, Function<T, ? extends Collection<T>> needs) {
        Set<T> unseen = new HashSet<>(nodes);
        List<T> ordered = new ArrayList<>();
        nodes.forEach(node -> visit(node, needs, unseen, ordered));
        return ordered;
    }

    private static <T> void visit(T node, Function<T, ? extends Collection<T>> needs, Set<T> unseen, List<T> ordered) {
        if (unseen.remove(node)) {
            needs.apply(node).forEach(need -> visit(need, needs, unseen, ordered));
            ordered.add(node);
        }
    }
}
