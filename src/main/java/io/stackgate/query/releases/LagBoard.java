package io.stackgate.query.releases;

import static java.util.stream.Collectors.toSet;

import io.stackgate.base.problem.Faults;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.state.DesiredState;
import io.stackgate.project.EnvironmentState;
import java.util.Collections;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Where a target is not in step with its source, kept up to date by the differences of their desired branches. */
final class LagBoard {
    private NavigableMap<ResourceId, Matrix.Lag> lags = Collections.emptyNavigableMap();
    private DesiredState theirs;
    private DesiredState ours;

    LagBoard(EnvironmentState source, EnvironmentState target) {
        theirs = source.desired().at(source.desired().tree().cleared());
        ours = target.desired().at(target.desired().tree().cleared());
    }

    synchronized NavigableMap<ResourceId, Matrix.Lag> between(EnvironmentState source, EnvironmentState target) {
        Set<ResourceId> roots = Stream.concat(
                        theirs.changedIn(source.desired()).stream(), ours.changedIn(target.desired()).stream())
                .map(ResourceId::root)
                .filter(root -> root.family() != Family.STACK_TEMPLATE)
                .collect(toSet());
        if (!roots.isEmpty()) {
            InStep inStep = new InStep(source, target);
            NavigableMap<ResourceId, Matrix.Lag> next = new TreeMap<>(lags);
            roots.forEach(root -> next.compute(root, (unused, before) -> {
                Matrix.Lag lag = new Faults().attempt(() -> inStep.lagOf(root)).orElse(Matrix.Lag.UNKNOWN);
                return lag == Matrix.Lag.NONE ? null : lag;
            }));
            lags = Collections.unmodifiableNavigableMap(next);
        }
        theirs = source.desired();
        ours = target.desired();
        return lags;
    }
}
