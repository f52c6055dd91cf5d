package io.stackgate.workflow.preview;

import static java.util.stream.Collectors.toMap;

import io.stackgate.base.document.Digest;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.tree.Tree;
import io.stackgate.model.app.App;
import io.stackgate.model.app.AppInputs;
import io.stackgate.model.app.AppStack;
import io.stackgate.model.state.Catalog;
import io.stackgate.project.Snapshot;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What each App reads at one commit. From one commit to the next, only the Apps near a changed file are looked at again. */
record AppReadings(Tree commit, Map<String, Reading> byApp) {
    /** {@code near} has the App's files and their folders. */
    record Reading(App app, @Nullable Digest inputs, Set<String> near, List<Fault> faults) {}

    AppReadings at(Snapshot snapshot, Tree other) {
        Set<String> changed = new HashSet<>();
        for (String path : byApp.isEmpty() ? List.<String>of() : commit.changedPaths(other)) {
            for (int end = path.length(); end > 0; end = path.lastIndexOf('/', end - 1)) {
                changed.add(path.substring(0, end));
            }
            changed.add("");
        }
        return new AppReadings(
                other,
                snapshot.appsIn(other)
                        .valid()
                        .parallel()
                        .collect(toMap(
                                App::name,
                                app -> Optional.ofNullable(byApp.get(app.name()))
                                        .filter(known -> known.faults.isEmpty()
                                                && known.near.contains(
                                                        app.document().file().name())
                                                && known.near.stream().noneMatch(changed::contains))
                                        .orElseGet(() -> read(
                                                app, other, snapshot.project().catalog())))));
    }

    private static Reading read(App app, Tree commit, Catalog catalog) {
        try {
            AppInputs inputs = AppInputs.of(app, commit, catalog);
            Set<String> near = new HashSet<>(inputs.paths());
            inputs.paths().stream()
                    .filter(path -> path.contains("/")
                            && !path.equals(app.document().file().name()))
                    .forEach(path -> near.add(path.substring(0, path.lastIndexOf('/'))));
            app.environments()
                    .forEach(environment ->
                            new AppStack(app, environment, catalog).folder().ifPresent(near::add));
            return new Reading(app, inputs.digest(), near, List.of());
        } catch (Problem fault) {
            return new Reading(app, null, Set.of(), fault.faults());
        }
    }
}
