package io.stackgate.model.resource;

import static java.util.stream.Collectors.joining;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Walks a graph that is given by what each node needs. It does not recurse, so a long chain is no danger. */
public final class Dependencies {
    private Dependencies() {}

    /** The nodes in layers, each of which needs only earlier ones. What needs a cycle is left out. */
    public static <T> List<List<T>> layers(Collection<T> nodes, Function<T, ? extends Collection<T>> needs) {
        Set<T> known = new HashSet<>(nodes);
        Map<T, Integer> unmet = new HashMap<>();
        Map<T, List<T>> dependents = new HashMap<>();
        for (T node : nodes) {
            needs.apply(node).stream().distinct().filter(known::contains).forEach(need -> {
                unmet.merge(node, 1, Integer::sum);
                dependents.computeIfAbsent(need, unused -> new ArrayList<>()).add(node);
            });
        }
        List<List<T>> layers = new ArrayList<>();
        List<T> layer = nodes.stream().filter(node -> !unmet.containsKey(node)).toList();
        while (!layer.isEmpty()) {
            layers.add(layer);
            List<T> next = new ArrayList<>();
            for (T done : layer) {
                for (T dependent : dependents.getOrDefault(done, List.of())) {
                    if (unmet.merge(dependent, -1, Integer::sum) == 0) {
                        next.add(dependent);
                    }
                }
            }
            layer = next;
        }
        return layers;
    }

    /** One cycle, with its first node repeated at the end; empty if there is none. */
    public static <T> List<T> cycle(Collection<T> nodes, Function<T, ? extends Collection<T>> needs) {
        Set<T> stuck = new LinkedHashSet<>(nodes);
        layers(nodes, needs).forEach(layer -> layer.forEach(stuck::remove));
        if (stuck.isEmpty()) {
            return List.of();
        }
        Set<T> path = new LinkedHashSet<>();
        T node = stuck.iterator().next();
        while (path.add(node)) {
            node = needs.apply(node).stream()
                    .filter(stuck::contains)
                    .findFirst()
                    .orElseThrow();
        }
        T start = node;
        return Stream.concat(path.stream().dropWhile(step -> !step.equals(start)), Stream.of(start))
                .toList();
    }

    /** The given nodes and all that can be reached from them. */
    public static <T> Set<T> closure(Collection<T> start, Function<T, ? extends Collection<T>> next) {
        Set<T> reached = new LinkedHashSet<>(start);
        Deque<T> open = new ArrayDeque<>(reached);
        while (!open.isEmpty()) {
            next.apply(open.remove()).stream().filter(reached::add).forEach(open::add);
        }
        return reached;
    }

    public static String describe(List<?> cycle) {
        return cycle.stream().map(String::valueOf).collect(joining(" -> "));
    }

    /** Sorts a graph so that each node comes after what it needs. A cycle is cut where it closes. */
    public static <T> List<T> afterNeeds(Collection<T> nodes, Function<T, ? extends Collection<T>> needs) {
        Set<T> unseen = new HashSet<>(nodes);
        List<T> ordered = new ArrayList<>();
        nodes.forEach(node -> putAfterNeeds(node, needs, unseen, ordered));
        return ordered;
    }

    private static <T> void putAfterNeeds(
            T node, Function<T, ? extends Collection<T>> needs, Set<T> unseen, List<T> ordered) {
        if (unseen.remove(node)) {
            needs.apply(node).forEach(need -> putAfterNeeds(need, needs, unseen, ordered));
            ordered.add(node);
        }
    }
}
