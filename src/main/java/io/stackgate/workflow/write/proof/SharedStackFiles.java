package io.stackgate.workflow.write.proof;

import static java.util.stream.Collectors.toSet;

import io.stackgate.base.document.Format;
import io.stackgate.base.document.Limits;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.tree.Revision;
import io.stackgate.base.tree.Tree;
import io.stackgate.base.tree.TreeIndex;
import io.stackgate.model.desired.Stack;
import io.stackgate.model.resource.ApiGroups;
import io.stackgate.model.source.AuthoredStack;
import io.stackgate.model.state.Catalog;
import io.stackgate.outside.git.ObjectStore;
import io.stackgate.project.CacheKey;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.controls.SourceDeclarations;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds out whether two environments have a Stack from one file, so that a promotion would carry its parameters. */
public final class SharedStackFiles {
    private static final CacheKey<TreeIndex<String, String>> BY_STACK = new CacheKey<>();

    private SharedStackFiles() {}

    /** A Stack that the target has a file of its own for is not searched for. */
    public static boolean isShared(String stack, EnvironmentState source, EnvironmentState target) {
        SourceDeclarations layout = source.snapshot().controls().layout();
        Predicate<EnvironmentState> hasOwn =
                state -> Catalog.locate(layout.tree(), layout.environmentFolder(state.name()) + "/stacks/" + stack)
                        .isPresent();
        if (hasOwn.test(target)) {
            return false;
        }
        boolean hasOnlyControls = layout.tree().subtree(layout.environmentFolder(target.name())).children().stream()
                .allMatch(entry -> Format.stem(entry.path())
                        .filter(Set.of("environment", "policy")::contains)
                        .isPresent());
        return (hasOnlyControls && hasOwn.test(source))
                || target.caches().get(BY_STACK, SharedStackFiles::index).find(layout.tree(), stack).stream()
                        .anyMatch(file -> cameFrom(file, stack, target) && cameFrom(file, stack, source));
    }

    private static TreeIndex<String, String> index() {
        return new TreeIndex<>(
                path -> Format.stem(path).map(stem -> path),
                (commit, path) -> stacksIn(commit, path)
                        .map(found -> found.metadata().name())
                        .collect(toSet()));
    }

    private static boolean cameFrom(String file, String name, EnvironmentState state) {
        Stack stack = state.desired().stack(name).orElseThrow().value();
        ObjectStore objects = state.snapshot().objects();
        Predicate<Revision> held = commit -> objects.has(commit)
                && stacksIn(objects.tree(commit), file)
                        .anyMatch(found -> found.metadata().name().equals(name)
                                && found.spec().equals(stack.authored()));
        return stack.revisions().stream().anyMatch(held)
                || SharedDocuments.appliedFrom(state, name, stack.authored())
                        .filter(held)
                        .isPresent();
    }

    /** Most files of a repository are manifests, and need not be parsed. */
    private static Stream<AuthoredStack> stacksIn(Tree commit, String path) {
        return commit
                .file(path)
                .flatMap(file -> new Faults()
                        .attempt(() -> commit.source(file, Limits.AUTHORED).text()))
                .filter(text -> text.contains(ApiGroups.CORE))
                .stream()
                .flatMap(text -> SourceComparison.authoredIn(commit, path, AuthoredStack.class));
    }
}
