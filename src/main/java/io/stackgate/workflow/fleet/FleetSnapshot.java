package io.stackgate.workflow.fleet;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;

import io.stackgate.base.problem.Faults;
import io.stackgate.model.desired.StackTemplate;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.resource.Stored;
import io.stackgate.model.state.DesiredState;
import io.stackgate.model.state.IndexQuery;
import io.stackgate.model.state.UnitStatus;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Snapshot;
import io.stackgate.workflow.review.Change;
import io.stackgate.workflow.review.ChangeState;
import io.stackgate.workflow.write.StackUpload;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** What one fleet has on its clusters at one moment, and what is proposed for them. Nothing of it is stored. */
final class FleetSnapshot {
    private final Snapshot snapshot;
    private final FleetRecord record;

    private final Map<String, List<Change>> pending;
    private final Map<String, Optional<EnvironmentState>> states = new HashMap<>();

    FleetSnapshot(Snapshot snapshot, FleetRecord record, List<Change> pending) {
        this.snapshot = snapshot;
        this.record = record;

        this.pending = pending.stream()
                .filter(change -> change.partitions().contains(record.partition()))
                .collect(groupingBy(Change::environment));
    }

    /** The Units in which a cluster's template differs from the base. There are none while it has no such template. */
    static SortedSet<String> behind(Fleet.Deployment deployment, DesiredState desired, String fleet) {
        return template(deployment.stack(), desired, fleet)
                .map(template -> deployment.base().differingIn(template.spec().unitTemplates()))
                .orElseGet(TreeSet::new);
    }

    FleetRecord record() {
        return record;
    }

    /** The record may still list a sandbox whose Environment has been authored since. */
    boolean isSandbox(String cluster) {
        return !snapshot.controls().layout().isAuthored(cluster);
    }

    Optional<EnvironmentState> state(String cluster) {
        return states.computeIfAbsent(cluster, name -> new Faults().attempt(() -> snapshot.environment(name)));
    }

    SortedSet<String> behind(Fleet.Deployment deployment) {
        return state(deployment.cluster().name())
                .map(state -> behind(deployment, state.desired(), record.name()))
                .orElseGet(TreeSet::new);
    }

    boolean isDeployed(Fleet.Deployment deployment) {
        return state(deployment.cluster().name())
                .filter(state -> state.desired()
                        .stack(deployment.stack())
                        .filter(stack -> !stack.value().isDeleting())
                        .isPresent())
                .flatMap(state -> template(deployment.stack(), state.desired(), record.name()))
                .isPresent();
    }

    /** The names of the fleet's Stacks and templates on a cluster. */
    SortedSet<String> stacks(String cluster) {
        return state(cluster)
                .map(state -> stacks(state.desired(), record.partition()))
                .orElseGet(TreeSet::new);
    }

    static SortedSet<String> stacks(DesiredState desired, String partition) {
        return desired.select(IndexQuery.partition(partition)).stream()
                .map(ResourceId::name)
                .collect(toCollection(TreeSet::new));
    }

    /** The clusters that keep a stack of the fleet, and have no Change that would delete it. */
    List<String> undeleted() {
        return record.clusters().stream()
                .filter(cluster -> stacks(cluster).stream()
                        .anyMatch(stack -> Stream.concat(
                                        state(cluster).map(EnvironmentState::desired).stream(),
                                        pendingIn(cluster).stream().map(this::candidate))
                                .allMatch(desired ->
                                        template(stack, desired, record.name()).isPresent())))
                .toList();
    }

    /** The fleet's uploads that await review, on any cluster. */
    Stream<FleetChange> uploads() {
        return record.clusters().stream()
                .flatMap(cluster -> pendingIn(cluster).stream())
                .filter(change -> change.operation().equals(StackUpload.TYPE))
                .map(this::effectOf);
    }

    List<UnitStatus> units(String cluster, String stack) {
        return state(cluster).stream()
                .flatMap(state -> state.desired().membersOf(ResourceId.stack(stack)).stream()
                        .map(unit -> UnitStatus.of(unit, state.desired(), state.observed())))
                .toList();
    }

    /** The fleet's Units that a Change would alter, each with the newest such Change. */
    Map<Address, Change> inReview(String cluster) {
        Map<Address, Change> units = new TreeMap<>();
        for (Change change : pendingIn(cluster)) {
            DesiredState candidate = candidate(change);
            snapshot.project().desiredAt(cluster, change.baseRevision()).changedIn(candidate).stream()
                    .filter(id -> id.family() == Family.UNIT
                            && candidate.partitionOf(id).equals(Optional.of(record.partition())))
                    .forEach(id -> units.putIfAbsent(id.address(), change));
        }
        return units;
    }

    /** The newest Change in this state that would bring a cluster to the base. */
    Optional<Change> proposal(Fleet.Deployment deployment, ChangeState state) {
        return pendingIn(deployment.cluster().name()).stream()
                .filter(change -> change.state() == state && effectOf(change).brings(deployment))
                .findFirst();
    }

    List<Change> pendingIn(String cluster) {
        return pending.getOrDefault(cluster, List.of());
    }

    private FleetChange effectOf(Change change) {
        return new FleetChange(
                change,
                record.name(),
                snapshot.project().desiredAt(change.environment(), change.baseRevision()),
                candidate(change));
    }

    private DesiredState candidate(Change change) {
        return snapshot.project().desiredAt(change.environment(), change.revision());
    }

    static Optional<StackTemplate> template(String stack, DesiredState desired, String fleet) {
        return desired.template(stack)
                .map(Stored::value)
                .filter(template -> !template.isDeleting()
                        && template.metadata().partition().equals(Optional.of(Fleet.partitionOf(fleet))));
    }
}
