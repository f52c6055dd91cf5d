package io.stackgate.query.history;

import static java.util.Objects.requireNonNull;

import io.stackgate.base.document.Digest;
import io.stackgate.base.problem.Faults;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Dependencies;
import io.stackgate.model.state.UnitStatus;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Snapshot;
import io.stackgate.query.Statuses;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A Unit's lineage in both directions: what it was made from, and the live Units that were made from it.
 *
 * @param stops each after those that it was made from
 * @param complete false if more Units may have been made from it than were followed
 */
public record TwoWayLineage(Key subject, List<Stop> stops, boolean complete) {
    private static final int MOST_FOLLOWED = 16;

    /** One version of one Unit in one environment. */
    public record Key(String environment, Address unit, Digest version) {}

    /** One step of the way. {@code now} is the Unit's state, if its environment still has this version. */
    public record Stop(
            Key key,
            Lineage.Step step,
            List<Key> from,
            @Nullable UnitStatus now) {}

    public static TwoWayLineage of(EnvironmentState state, String address) {
        Map<Key, Stop> stops = new LinkedHashMap<>();
        List<Stop> back = trace(state, address);
        back.forEach(stop -> stops.put(stop.key, stop));
        Stop subject = back.get(0);
        Set<List<Object>> tried = new HashSet<>(Set.of(List.of(state.name(), subject.key.unit)));
        Deque<Stop> open = new ArrayDeque<>(List.of(subject));
        boolean complete = true;
        while (complete && !open.isEmpty()) {
            for (Usages.Use use : candidates(open.remove(), state.snapshot())) {
                if (tried.add(List.of(use.state().name(), use.unit()))) {
                    if (tried.size() > MOST_FOLLOWED) {
                        complete = false;
                        break;
                    }
                    List<Stop> theirs = new Faults()
                            .attempt(() -> trace(use.state(), use.unit().value()))
                            .orElse(List.of());
                    if (theirs.stream().anyMatch(stop -> stop.key.equals(subject.key))) {
                        theirs.forEach(stop -> stops.putIfAbsent(stop.key, stop));
                        open.add(theirs.get(0));
                    }
                }
            }
        }
        List<Key> order = Dependencies.afterNeeds(stops.keySet(), key -> requireNonNull(stops.get(key)).from);
        return new TwoWayLineage(subject.key, order.stream().map(stops::get).toList(), complete);
    }

    private static List<Usages.Use> candidates(Stop stop, Snapshot snapshot) {
        Lineage.Proof proof = stop.step.receipt();
        List<Digest> artifacts = proof == null
                ? List.of()
                : proof.artifacts().stream().map(Lineage.Product::digest).toList();
        return Usages.after(snapshot.environment(stop.key.environment), stop.key.unit, artifacts)
                .toList();
    }

    private static List<Stop> trace(EnvironmentState state, String address) {
        List<Lineage.Step> steps = Lineage.of(state, address).steps();
        List<Key> keys = steps.stream()
                .map(step -> new Key(
                        step.environment(),
                        step.unit(),
                        state.project()
                                .desiredAt(step.environment(), step.commit().revision())
                                .unit(step.unit())
                                .orElseThrow()
                                .value()
                                .bindingDigest()))
                .toList();
        return steps.stream()
                .map(step -> {
                    Key key = keys.get(step.id());
                    EnvironmentState now = state.snapshot().environment(key.environment);
                    boolean live = now.desired()
                            .unit(key.unit)
                            .filter(unit -> unit.value().bindingDigest().equals(key.version))
                            .isPresent();
                    return new Stop(
                            key,
                            step,
                            step.from().stream()
                                    .map(link -> keys.get(link.step()))
                                    .toList(),
                            live ? Statuses.of(now, key.unit) : null);
                })
                .toList();
    }
}
