package io.stackgate.project.controls;

import io.stackgate.base.problem.Faults;
import io.stackgate.base.tree.Revision;
import io.stackgate.base.tree.Tree;
import io.stackgate.outside.git.Commit;
import io.stackgate.outside.git.ObjectStore;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What the default branch declared before its head. It is read only for a fault, or for an environment that is gone.
 *
 * @param formerRefs what has been found of those that are gone, which holds for later heads too
 */
public record ControlHistory(
        ObjectStore objects, Revision head, Tree sandboxes, Map<String, Optional<String>> formerRefs) {
    Optional<String> lastDesiredRef(String name) {
        return formerRefs.computeIfAbsent(
                name,
                unused -> layouts()
                        .filter(earlier -> earlier.isAuthored(name))
                        .flatMap(earlier -> new Faults()
                                        .attempt(() -> earlier.environment(name, Optional.empty())
                                                .desiredRef())
                                        .stream())
                        .findFirst());
    }

    /** Newest first, back to where the Project began. Commits whose Project has a fault are left out. */
    Stream<SourceDeclarations> layouts() {
        return objects.history(head)
                .map(Commit::revision)
                .takeWhile(revision ->
                        !SourceDeclarations.projectFiles(objects.tree(revision)).isEmpty())
                .flatMap(revision -> new Faults()
                        .attempt(() -> SourceDeclarations.read(objects.tree(revision), revision, sandboxes)).stream());
    }

    /** The newest declaration of an environment that has no fault and is wanted, unless it was removed after that. */
    Optional<Environment> lastValid(String name, Predicate<Environment> wanted) {
        return layouts()
                .takeWhile(layout -> layout.isAuthored(name))
                .flatMap(layout -> new Faults().attempt(() -> layout.environment(name)).stream())
                .filter(wanted)
                .findFirst();
    }

    /** Whether the one had its present branches while the other did not have its own yet. */
    boolean cameFirst(Environment one, Environment other) {
        return layouts()
                .filter(layout -> !names(layout, one) || !names(layout, other))
                .findFirst()
                .filter(layout -> names(layout, one))
                .isPresent();
    }

    /** A fault gives up no branch. */
    private static boolean names(SourceDeclarations layout, Environment environment) {
        return layout.isAuthored(environment.name())
                && new Faults()
                        .attempt(() -> layout.environment(environment.name())
                                .stateRefs()
                                .equals(environment.stateRefs()))
                        .orElse(true);
    }
}
