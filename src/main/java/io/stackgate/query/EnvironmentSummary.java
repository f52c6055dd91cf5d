package io.stackgate.query;

import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.tree.Revision;
import java.util.List;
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

    public static Table table(List<EnvironmentSummary> environments) {
        return Table.of(
                List.of("NAME", "GATE", "DESIRED", "OBSERVED", "STACKS", "UNITS", "WAIT", "READY", "FAULT"),
                environments,
                summary -> {
                    Counts counts = requireNonNullElse(summary.counts, new Counts(0, 0, 0, 0, 0, 0, 0, 0, 0));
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
