package io.stackgate.query.history;

import static java.util.stream.Collectors.toSet;

import io.stackgate.base.problem.Faults;
import io.stackgate.model.desired.Promotion;
import io.stackgate.model.desired.Unit;
import io.stackgate.model.diff.ResourceChange;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.state.DesiredState;
import io.stackgate.model.state.ObservedState;
import io.stackgate.model.state.UnitStatus;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Snapshot;
import io.stackgate.query.Statuses;
import io.stackgate.workflow.write.proof.SourceComparison;
import io.stackgate.workflow.write.proof.Unproven;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a promotion's source had proven, at the revisions that the promotion has pinned.
 *
 * @param units those behind the first of the changed Stacks and direct Units
 * @param disowned those of them that prove nothing here, since they stand behind a Unit that is unproven
 * @param more how many changed Stacks and direct Units are left out
 * @param movedOn whether the source has been written to since
 */
public record SourceEvidence(
        Promotion.Source source, List<UnitStatus> units, Set<Address> disowned, int more, boolean movedOn) {
    private static final int ROOTS_SHOWN = 8;

    /** Empty if the source, or its pinned state, no longer exists. */
    public static Optional<SourceEvidence> of(
            Snapshot snapshot,
            Promotion.Source pinned,
            DesiredState candidate,
            List<ResourceChange> changes,
            List<Unproven> unproven) {
        if (!Stream.of(pinned.desiredRevision(), pinned.observedRevision())
                .filter(Objects::nonNull)
                .allMatch(snapshot.objects()::has)) {
            return Optional.empty();
        }
        return new Faults().attempt(() -> {
            EnvironmentState now = snapshot.environment(pinned.environment());
            DesiredState desired = now.withDesired(pinned.desiredRevision()).desired();
            ObservedState observed = now.observed().at(snapshot.tree(Optional.ofNullable(pinned.observedRevision())));
            List<ResourceId> roots = changes.stream()
                    .filter(change -> change.family() == Family.UNIT || change.family() == Family.STACK)
                    .map(change -> change.id().root())
                    .distinct()
                    .toList();
            List<UnitStatus> units = roots.stream()
                    .limit(ROOTS_SHOWN)
                    .flatMap(root -> behind(root, candidate, desired))
                    .distinct()
                    .map(address -> Statuses.of(address, desired, observed))
                    .toList();
            SourceComparison comparison = new SourceComparison(now.withDesired(pinned.desiredRevision()), candidate);
            Set<Address> disowned = unproven.stream()
                    .flatMap(one -> comparison.counterpart(one.unit()).stream())
                    .map(Unit::address)
                    .collect(toSet());
            return new SourceEvidence(
                    pinned,
                    units,
                    disowned,
                    Math.max(0, roots.size() - ROOTS_SHOWN),
                    !now.desiredRevision().equals(Optional.of(pinned.desiredRevision())));
        });
    }

    /** The source's Units of the same name, and any others that the candidate reads or imports from. */
    private static Stream<Address> behind(ResourceId root, DesiredState candidate, DesiredState source) {
        Stream<ResourceId> read = candidate.membersOf(root).stream()
                .flatMap(address -> candidate.unit(address).stream())
                .map(unit -> unit.value().inputs())
                .flatMap(inputs -> Stream.concat(
                        inputs.promotedUnits().stream().map(Address::id),
                        inputs.imports().values().stream().map(imported -> ResourceId.stack(imported.sourceStack()))));
        return Stream.concat(Stream.of(root), read).flatMap(id -> source.membersOf(id).stream());
    }
}
