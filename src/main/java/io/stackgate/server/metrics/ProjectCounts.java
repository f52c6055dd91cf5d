package io.stackgate.server.metrics;

import static java.util.stream.Collectors.toSet;

import io.stackgate.base.problem.Faults;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Snapshot;
import io.stackgate.query.Counts;
import io.stackgate.query.Statuses;
import io.stackgate.workflow.review.ChangeLog;
import io.stackgate.workflow.review.ChangeRecord;
import io.stackgate.workflow.write.releases.DeclaredChecks;
import io.stackgate.workflow.write.releases.RunningApp;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a project held at one moment, by environment label.
 *
 * @param counts of each environment that has the label
 * @param openSince when each open Change was proposed
 * @param failedChecks how many checks of running Releases have failed or could not be run
 */
record ProjectCounts(
        Map<String, List<Counts>> counts, Map<String, List<Instant>> openSince, Map<String, Long> failedChecks) {
    static final ProjectCounts EMPTY = new ProjectCounts(Map.of(), Map.of(), Map.of());

    /** An environment that cannot be read is left out. The project's health tells of it. */
    static ProjectCounts of(Snapshot snapshot, EnvironmentLabels.Choice labels) {
        Map<String, List<Counts>> counts = new HashMap<>();
        Map<String, Long> failedChecks = new HashMap<>();
        for (EnvironmentState state : snapshot.environments()) {
            new Faults().check(() -> failedChecks.merge(labels.label(state.name()), failedChecks(state), Long::sum));
            new Faults()
                    .attempt(() -> Statuses.counts(state))
                    .ifPresent(counts.computeIfAbsent(labels.label(state.name()), unused -> new ArrayList<>())::add);
        }
        return new ProjectCounts(
                counts,
                new ChangeLog(snapshot)
                        .open()
                        .collect(Collectors.groupingBy(
                                change -> labels.label(change.environment()),
                                Collectors.mapping(ChangeRecord::createdAt, Collectors.toList()))),
                failedChecks);
    }

    private static long failedChecks(EnvironmentState state) {
        DeclaredChecks declared = DeclaredChecks.in(state);
        return state.snapshot()
                .apps()
                .valid()
                .flatMap(app -> RunningApp.in(state, app.name()).stream())
                .flatMap(running -> declared.resultsOf(running.release()).stream())
                .filter(result -> result.state().needsAttention())
                .count();
    }

    Set<String> labels() {
        return Stream.concat(counts.keySet().stream(), openSince.keySet().stream())
                .collect(toSet());
    }

    int sum(String label, ToIntFunction<Counts> count) {
        return counts.getOrDefault(label, List.of()).stream().mapToInt(count).sum();
    }

    List<Instant> open(String label) {
        return openSince.getOrDefault(label, List.of());
    }
}
