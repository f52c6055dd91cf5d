package io.stackgate.workflow.fleet;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.partitioningBy;

import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.model.state.DesiredState;
import io.stackgate.project.Project;
import io.stackgate.project.Snapshot;
import io.stackgate.project.roles.Caller;
import io.stackgate.workflow.review.Change;
import io.stackgate.workflow.review.Changes;
import io.stackgate.workflow.review.Reviews;
import io.stackgate.workflow.write.StackUpload;
import io.stackgate.workflow.write.WritePipeline;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Plans fleets, brings them up and takes them down. */
@Component
public record Fleets(FleetReader reader, WritePipeline pipeline, Changes changes, Reviews reviews, Clock clock) {

    public FleetPlan plan(Snapshot snapshot, FleetSelector name) {
        Fleet fleet = reader.read(snapshot, name);
        return FleetPlan.of(fleet, ClusterEnvironments.claim(snapshot, fleet));
    }

    /** Makes each cluster have what is placed on it. A stack with waves is only ever created here: changing it is a rollout's job. */
    public FleetResult up(Project project, FleetSelector name, FleetResult.Order order) {
        Snapshot latest = project.latest();
        pipeline.requireRecords(latest);
        Fleet fleet = reader.read(latest, name);
        fleet.requireCertified();
        List<String> warnings = fleet.warnings();
        return FleetWrite.run(project, FleetWrite.queues(latest, fleet.name(), fleet.clusters()), order, snapshot -> {
            FleetWrite write = new FleetWrite(pipeline, reviews, snapshot, fleet.name(), order);
            FleetRecord record = ClusterEnvironments.claim(snapshot, fleet);
            FleetWrite.requireRoleThroughout(record, snapshot, order.caller());
            write.record(record, clock.instant(), "Bring the fleet " + fleet.name() + " up");
            write.withdraw(
                    new FleetSnapshot(snapshot, record, changes.pending(snapshot, order.caller()))
                            .uploads()
                            .filter(change -> change.contradicts(fleet.on(change.cluster()))),
                    "The fleet is brought up with something else.");
            Set<String> existing = Set.copyOf(snapshot.controls().names());
            record.sandboxes().stream()
                    .filter(sandbox -> !existing.contains(sandbox))
                    .forEach(sandbox ->
                            ClusterEnvironments.requireUnused(sandbox, fleet.name(), write.snapshot(), order.caller()));
            Map<String, List<String>> held = new TreeMap<>();
            for (String cluster : reachable(record, write.snapshot())) {
                DesiredState desired = write.snapshot().environment(cluster).desired();
                Map<Boolean, List<Fleet.Deployment>> holding = fleet.on(cluster).stream()
                        .collect(partitioningBy(deployment -> fleet.awaitsItsWave(deployment, desired)));
                List<String> kept = requireNonNull(holding.get(true)).stream()
                        .map(Fleet.Deployment::stack)
                        .toList();
                kept.forEach(stack ->
                        held.computeIfAbsent(stack, unused -> new ArrayList<>()).add(cluster));
                write.upload(cluster, requireNonNull(holding.get(false)), kept, fleet.revision());
            }
            Stream<String> notes = held.entrySet().stream()
                    .map(stack -> "%s has waves, so it stays as it is on %s. A rollout takes the change there."
                            .formatted(stack.getKey(), Wording.list(stack.getValue())));
            return write.finish(Stream.concat(warnings.stream(), notes).toList());
        });
    }

    /** Begins to delete all that the fleet has applied, and withdraws its Changes that would bring anything. */
    public FleetResult down(Project project, FleetSelector name, FleetResult.Order order) {
        Snapshot latest = project.latest();
        pipeline.requireRecords(latest);
        String fleet = name.resolve(latest);

        return FleetWrite.run(project, FleetWrite.queues(latest, fleet, List.of()), order, snapshot -> {
            FleetRecord record = new FleetLog(snapshot).require(fleet);
            FleetWrite.requireRoleThroughout(record, snapshot, order.caller());
            FleetWrite write = new FleetWrite(pipeline, reviews, snapshot, fleet, order);
            FleetSnapshot survey = new FleetSnapshot(snapshot, record, changes.pending(snapshot, order.caller()));
            write.withdraw(
                    survey.uploads().filter(change -> change.contradicts(List.of())), "The fleet is taken down.");
            reachable(record, snapshot).forEach(cluster -> write.upload(cluster, List.of(), List.of(), null));
            write.record(record.takenDown(), clock.instant(), "Take the fleet " + fleet + " down");
            return write.finish(record.clusters().stream()
                    .flatMap(cluster -> survey.pendingIn(cluster).stream())
                    .filter(change -> !change.operation().equals(StackUpload.TYPE))
                    .map(change ->
                            "Change %s of %s is still open, and concerns this fleet. Withdraw it unless it is a deletion."
                                    .formatted(change.id(), change.environment()))
                    .toList());
        });
    }

    /** Of one fleet or, without a name, of all that are up. */
    public FleetStatus status(Snapshot snapshot, @Nullable FleetSelector name, Caller caller) {
        List<Change> pending = changes.pending(snapshot, caller);
        FleetLog log = new FleetLog(snapshot);
        FleetStatus.Builder status = new FleetStatus.Builder();
        if (name != null && name.name() == null) {
            Fleet fleet = reader.read(snapshot, name);
            FleetRecord record = log.find(fleet.name()).orElseGet(() -> FleetRecord.none(fleet.name()));
            return status.add(new FleetSnapshot(snapshot, record, pending), fleet)
                    .build();
        }
        for (FleetRecord record : name == null ? log.all() : List.of(log.require(requireNonNull(name.name())))) {
            FleetSnapshot survey = new FleetSnapshot(snapshot, record, pending);
            try {
                status.add(
                        survey,
                        record.down()
                                ? null
                                : reader.read(snapshot, name == null ? FleetSelector.of(record.name()) : name));
            } catch (Problem unreadable) {
                status.add(survey, null)
                        .warn("The manifest of %s cannot be read, so its upgrades and rollouts are not known. %s"
                                .formatted(record.name(), unreadable.detail()));
            }
        }
        return status.build();
    }

    /** An Environment that has been removed since can no longer be written. */
    private static List<String> reachable(FleetRecord record, Snapshot snapshot) {
        Set<String> declared = Set.copyOf(snapshot.controls().names());
        return record.clusters().stream().filter(declared::contains).toList();
    }
}
