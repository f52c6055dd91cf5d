package io.stackgate.inspect;

import io.stackgate.diff.ResourceChange;
import io.stackgate.problem.Faults;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Snapshot;
import io.stackgate.resource.Address;
import io.stackgate.resource.DesiredState;
import io.stackgate.resource.Family;
import io.stackgate.resource.ObservedState;
import io.stackgate.resource.Promotion;
import io.stackgate.resource.ResourceId;
import io.stackgate.resource.UnitStatus;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a promotion's source had proven, at the revisions that the promotion has pinned.
 *
 * @param units those behind the first of the changed Stacks and direct Units
 * @param more how many changed Stacks and direct Units are left out
 * @param movedOn whether the source has been written to since
 */
public record SourceEvidence(Promotion.Source source, List<UnitStatus> units, int more, boolean movedOn) {
    private static final int ROOTS_SHOWN = 8;

    /** Empty if the source, or its pinned state, no longer exists. */
    public static Optional<SourceEvidence> of(
            Snapshot snapshot, Promotion.Source pinned, DesiredState candidate, List<ResourceChange> changes) {
        if (!Stream.of(pinned.desiredRevision(), pinned.observedRevision())
                .filter(Objects::nonNull)
                .allMatch(snapshot.objects()::has)) {
            return Optional.empty();
        }
        return new Faults().attempt(() -> {
            EnvironmentState now = snapshot.environment(pinned.environment());
            DesiredState desired = now.withDesired(pinned.desiredRevision()).desired();
            ObservedState observed = now.observed()
                    .at(
                            pinned.observedRevision() == null
                                    ? snapshot.objects().emptyTree()
                                    : snapshot.objects().tree(pinned.observedRevision()));
            List<ResourceId> roots = changes.stream()
                    .filter(change -> change.family() == Family.UNIT || change.family() == Family.STACK)
                    .map(change -> change.id().root())
                    .distinct()
                    .toList();
            List<UnitStatus> units = roots.stream()
                    .limit(ROOTS_SHOWN)
                    .flatMap(root -> behind(root, candidate, desired))
                    .distinct()
                    .map(address -> StatusBoard.statusOf(address, desired, observed))
                    .toList();
            return new SourceEvidence(
                    pinned,
                    units,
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
