package io.stackgate.base.tree;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Finds what a tree holds by key, without reading the tree. It remembers the tree that it last answered for, and moves
 * to another by their difference, in either direction.
 *
 * @param <K> what is searched by
 * @param <V> what is found
 */
public final class TreeIndex<K, V extends Comparable<V>> {
    private final Function<String, Optional<V>> subjectOfPath;
    private final BiFunction<Tree, V, Set<K>> keysOfSubject;
    private final Map<V, Set<K>> keys = new HashMap<>();
    private final Map<K, NavigableSet<V>> subjects = new HashMap<>();
    private Tree current = Tree.empty(ObjectSource.NONE);

    public TreeIndex(Function<String, Optional<V>> subjectOfPath, BiFunction<Tree, V, Set<K>> keysOfSubject) {
        this.subjectOfPath = subjectOfPath;
        this.keysOfSubject = keysOfSubject;
    }

    public List<V> find(Tree tree, K key) {
        return query(tree, key, List::copyOf);
    }

    /** All that is found by any of the keys. */
    public synchronized Set<V> findAll(Tree tree, Collection<K> wanted) {
        moveTo(tree);
        return wanted.stream()
                .flatMap(key -> subjects.getOrDefault(key, Collections.emptyNavigableSet()).stream())
                .collect(toSet());
    }

    /** Answers a question about what is found, in order, without copying it. The answer must not keep the set. */
    public synchronized <R> R query(Tree tree, K key, Function<NavigableSet<V>, R> question) {
        moveTo(tree);
        return question.apply(subjects.getOrDefault(key, Collections.emptyNavigableSet()));
    }

    /** The keys by which anything is found. */
    public synchronized List<K> keys(Tree tree, Predicate<K> wanted) {
        moveTo(tree);
        return subjects.keySet().stream().filter(wanted).toList();
    }

    private void moveTo(Tree tree) {
        // Everything is read before anything is changed, so that a failed read leaves the index true.
        Map<V, Set<K>> changed = new HashMap<>();
        for (String path : current.changedPaths(tree)) {
            subjectOfPath
                    .apply(path)
                    .ifPresent(found -> changed.computeIfAbsent(found, subject -> keysOfSubject.apply(tree, subject)));
        }
        changed.forEach((subject, now) -> {
            Set<K> before = now.isEmpty() ? keys.remove(subject) : keys.put(subject, now);
            for (K key : requireNonNullElse(before, Set.<K>of())) {
                subjects.computeIfPresent(key, (unused, all) -> all.remove(subject) && all.isEmpty() ? null : all);
            }
            now.forEach(key ->
                    subjects.computeIfAbsent(key, unused -> new TreeSet<>()).add(subject));
        });
        current = tree.outline();
    }
}
