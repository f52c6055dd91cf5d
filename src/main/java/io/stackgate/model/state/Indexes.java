package io.stackgate.model.state;

import io.stackgate.base.document.Format;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.tree.Tree;
import io.stackgate.base.tree.TreeIndex;
import io.stackgate.model.desired.Resource;
import io.stackgate.model.desired.Stack;
import io.stackgate.model.desired.Unit;
import io.stackgate.model.resource.Plane;
import io.stackgate.model.resource.ResourceId;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The indexes of one environment's branches. They outlive a request, and follow the branches by their differences. */
public final class Indexes {
    private final Catalog catalog;
    private final TreeIndex<IndexQuery, ResourceId> desired =
            new TreeIndex<>(path -> ResourceId.at(Plane.DESIRED, path), this::desiredKeys);
    private final TreeIndex<IndexQuery, ResourceId> observed =
            new TreeIndex<>(path -> ResourceId.at(Plane.OBSERVED, path), (tree, id) -> familyKeys(tree, id));

    public Indexes(Catalog catalog) {
        this.catalog = catalog;
    }

    public DesiredState desired(Tree tree) {
        return new DesiredState(tree, catalog, desired, null);
    }

    public ObservedState observed(Tree tree, Tree outcomes) {
        return new ObservedState(tree, outcomes, catalog, observed, null);
    }

    private static Set<IndexQuery> familyKeys(Tree tree, ResourceId id) {
        boolean exists = Format.EXTENSIONS.stream()
                .anyMatch(extension -> tree.file(id.stem() + extension).isPresent());
        return exists ? Set.of(IndexQuery.family(id.family())) : Set.of();
    }

    private Set<IndexQuery> desiredKeys(Tree tree, ResourceId id) {
        // A damaged document is still listed, so that reading it and checking the graph can name it.
        return new Faults()
                .attempt(() -> desired(tree)
                        .resource(id)
                        .map(stored -> keysOf(id, stored.value()))
                        .orElse(Set.of()))
                .orElseGet(() -> familyKeys(tree, id));
    }

    private static Set<IndexQuery> keysOf(ResourceId id, Resource resource) {
        Set<IndexQuery> keys = new HashSet<>();
        keys.add(IndexQuery.family(id.family()));
        resource.metadata().partition().map(IndexQuery::partition).ifPresent(keys::add);
        resource.revisions().forEach(revision -> keys.add(IndexQuery.needing(revision)));
        if (resource.isDeleting()) {
            keys.add(IndexQuery.DELETING);
        }
        if (resource instanceof Unit unit) {
            unit.inputs().producers().forEach(producer -> keys.add(IndexQuery.consumersOf(producer)));
        } else if (resource instanceof Stack stack) {
            keys.add(IndexQuery.stacksOf(stack.spec().templateRef().name()));
            stack.plannedUnits().values().stream()
                    .flatMap(unit -> stack.producersOf(unit).stream())
                    .forEach(producer -> keys.addAll(List.of(IndexQuery.consumersOf(producer), IndexQuery.CONSUMERS)));
        }
        return Set.copyOf(keys);
    }
}
