package io.stackgate.query;

import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.tree.Revision;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Snapshot;
import io.stackgate.project.controls.Environment;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An environment at a glance. With a {@code fault}, all else is that of its last valid declaration, or null if it never had one.
 *
 * @param desiredRevision null until something has been written
 */
public record EnvironmentSummary(
        String name,
        @Nullable String desiredRef,
        @Nullable Revision desiredRevision,
        @Nullable String observedRef,
        @Nullable Revision observedRevision,
        @Nullable String changeGate,
        @Nullable List<String> allowedSources,
        @Nullable Counts counts,
        @Nullable String fault) {

    public static EnvironmentSummary of(EnvironmentState state) {
        Environment environment = state.environment();
        return new EnvironmentSummary(
                state.name(),
                environment.desiredRef(),
                state.desiredRevision().orElse(null),
                environment.observedRef(),
                state.observedRevision().orElse(null),
                Binder.word(environment.spec().changeGate()),
                environment.allowedSources(),
                Statuses.counts(state),
                environment.fault().map(Problem::detail).orElse(null));
    }

    public static List<EnvironmentSummary> all(Snapshot snapshot) {
        return snapshot.environmentNames().stream()
                .map(name -> of(snapshot, name))
                .toList();
    }

    private static EnvironmentSummary of(Snapshot snapshot, String name) {
        try {
            return of(snapshot.environment(name));
        } catch (Problem unusable) {
            return new EnvironmentSummary(name, null, null, null, null, null, null, null, unusable.detail());
        }
    }

    public static Table table(List<EnvironmentSummary> environments) {
        return Table.of(
                List.of("NAME", "GATE", "DESIRED", "OBSERVED", "STACKS", "UNITS", "WAIT", "READY", "FAULT"),
                environments,
                summary -> {
                    Counts counts = requireNonNullElse(summary.counts, new Counts(0, 0, 0, 0, 0, 0, 0, 0, 0, Map.of()));
                    return Stream.of(
                            summary.name,
                            summary.changeGate,
                            summary.desiredRevision,
                            summary.observedRevision,
                            counts.stacks(),
                            counts.units(),
                            counts.waiting(),
                            counts.ready(),
                            summary.fault);
                });
    }
}
