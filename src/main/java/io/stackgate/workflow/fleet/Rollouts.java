package io.stackgate.workflow.fleet;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.project.Project;
import io.stackgate.project.Snapshot;
import io.stackgate.project.roles.Caller;
import io.stackgate.project.roles.Grant;
import io.stackgate.project.roles.Role;
import io.stackgate.workflow.review.Change;
import io.stackgate.workflow.review.Changes;
import io.stackgate.workflow.write.WritePipeline;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Opens a changed stack's waves, each only once the ones before it are proven. */
@Component
public record Rollouts(FleetReader reader, WritePipeline pipeline, Changes changes, Clock clock) {

    /** The first wave of a placement that is not proven. */
    private record Opening(Fleet.Placed placed, Rollout rollout, Rollout.Wave wave) {
        Stream<Fleet.Deployment> deployments() {
            Set<String> behind = wave.clusters().stream()
                    .filter(step -> step.stage() == Rollout.Stage.BEHIND)
                    .map(Rollout.Step::cluster)
                    .collect(toSet());
            return placed.deployments().stream()
                    .filter(deployment -> behind.contains(deployment.cluster().name()));
        }

        boolean isDue() {
            return wave.stage() == Rollout.Stage.BEHIND;
        }

        /** The clusters that have the base or a Change for it, once the wave has been opened if it is due. */
        Stream<String> reached() {
            return Stream.concat(
                            rollout.waves().stream()
                                    .flatMap(each -> each.clusters().stream())
                                    .filter(step -> step.stage() != Rollout.Stage.BEHIND
                                            && step.stage() != Rollout.Stage.ABSENT),
                            isDue() ? wave.clusters().stream() : Stream.empty())
                    .map(Rollout.Step::cluster);
        }
    }

    /**
     * Opens the next wave of one stack or, without a name, of each that has one. If some are behind and none can go on,
     * the problem says why.
     *
     * @param automatic whether the further waves are to open by themselves
     */
    public FleetResult advance(
            Project project, FleetSelector name, @Nullable String stack, boolean automatic, FleetResult.Order order) {
        Snapshot latest = project.latest();
        pipeline.requireRecords(latest);
        Fleet fleet = reader.read(latest, name);
        fleet.requireCertified();
        List<Fleet.Placed> chosen = placements(fleet, stack);
        List<Change> pending = changes.pending(latest, order.caller());
        return FleetWrite.run(project, FleetWrite.queues(latest, fleet.name(), fleet.clusters()), order, snapshot -> {
            FleetRecord earlier = new FleetLog(snapshot).require(fleet.name());
            FleetWrite.requireRoleThroughout(ClusterEnvironments.claim(snapshot, fleet), snapshot, order.caller());
            if (earlier.down()) {
                throw new Problem(
                        ErrorCode.CONFLICT,
                        "The fleet " + fleet.name() + " has been taken down. POST fleets/up brings it back.");
            }
            FleetRecord record = earlier.declaredBy(fleet.declaration());
            FleetSnapshot survey = new FleetSnapshot(snapshot, record, pending);
            List<Opening> next = next(chosen, survey);
            List<Opening> openings = next.stream().filter(Opening::isDue).toList();
            List<Fault> held = next.stream()
                    .filter(opening -> !openings.contains(opening))
                    .flatMap(Rollouts::whyHeld)
                    .toList();
            if (openings.isEmpty()
                    && !held.isEmpty()
                    && (!automatic
                            || next.stream().anyMatch(opening -> opening.wave.stage() == Rollout.Stage.FAILED))) {
                throw new Problem(ErrorCode.NOT_READY, held);
            }
            FleetWrite write = open(snapshot, fleet, survey, openings, order);
            List<FleetRecord.Automatic> rolling = new ArrayList<>(record.rollouts());
            Map<String, List<Opening>> started = (automatic ? next : openings)
                    .stream().collect(groupingBy(opening -> opening.placed.stack(), TreeMap::new, toList()));
            rolling.removeIf(before -> started.containsKey(before.stack()));
            if (automatic) {
                started.forEach((each, waves) -> rolling.add(new FleetRecord.Automatic(
                                each,
                                fleet.revision(),
                                List.of(),
                                order.caller().person(),
                                order.caller().email())
                        .reaching(waves.stream().flatMap(Opening::reached))));
            }
            if (!next.isEmpty()) {
                write.record(record.rolling(rolling), clock.instant(), "Roll the fleet " + fleet.name() + " out");
            }
            return write.finish(
                    names(openings),
                    Stream.concat(fleet.warnings().stream(), held.stream().map(Fault::message))
                            .toList());
        });
    }

    /**
     * Takes an automatic rollout one step further, if it can go on. It ends when it is through, when a wave fails, and when
     * one that it has opened is behind again: that Change was rejected, or someone has moved the cluster elsewhere.
     */
    void carryOn(Project project, String name, FleetRecord.Automatic automatic) {
        Snapshot latest = project.latest();
        Fleet fleet =
                reader.read(latest, new FleetSelector(null, null, name, Objects.toString(automatic.revision(), null)));
        List<Change> pending = changes.pending(latest, Caller.SERVICE);
        Caller starter = new Caller(
                automatic.starter(),
                automatic.email(),
                Set.of(),
                List.of(Grant.of(Role.SUBMITTER, project.scope().inPartition(Fleet.partitionOf(name)))));
        FleetResult.Order order = new FleetResult.Order(starter, false, null);
        // This is asked at every poll, and so must not count among the requests.
        project.write(FleetWrite.queues(latest, name, fleet.clusters()), snapshot -> {
            FleetRecord record = new FleetLog(snapshot).require(name);
            FleetSnapshot survey = new FleetSnapshot(snapshot, record, pending);
            List<FleetRecord.Automatic> rolling = new ArrayList<>(record.rollouts());
            List<Opening> next =
                    rolling.contains(automatic) ? next(placements(fleet, automatic.stack()), survey) : List.of();
            boolean ends = next.isEmpty()
                    || next.stream()
                            .anyMatch(opening ->
                                    opening.wave.stage() == Rollout.Stage.FAILED || isRepeat(opening, automatic));
            List<Opening> openings =
                    next.stream().filter(opening -> !ends && opening.isDue()).toList();
            FleetWrite write = open(snapshot, fleet, survey, openings, order);
            if (ends) {
                rolling.remove(automatic);
            } else {
                rolling.set(
                        rolling.indexOf(automatic),
                        automatic.reaching(next.stream().flatMap(Opening::reached)));
            }
            write.record(
                    record.rolling(rolling),
                    clock.instant(),
                    (ends ? "End" : "Go on with") + " the rollout of " + automatic.stack() + " in the fleet " + name);
            return write.finish(names(openings), List.of());
        });
    }

    private FleetWrite open(
            Snapshot snapshot, Fleet fleet, FleetSnapshot survey, List<Opening> openings, FleetResult.Order order) {
        FleetWrite write = new FleetWrite(pipeline, snapshot, fleet.name(), order);
        openings.stream()
                .flatMap(Opening::deployments)
                .collect(groupingBy(deployment -> deployment.cluster().name(), TreeMap::new, toList()))
                .forEach((cluster, deployments) ->
                        write.upload(cluster, deployments, survey.stacks(cluster), fleet.revision()));
        return write;
    }

    private static List<Opening> next(List<Fleet.Placed> placements, FleetSnapshot survey) {
        return placements.stream()
                .flatMap(placed -> {
                    Rollout rollout = Rollout.of(placed, survey);
                    return rollout.current().map(wave -> new Opening(placed, rollout, wave)).stream();
                })
                .toList();
    }

    private static boolean isRepeat(Opening opening, FleetRecord.Automatic automatic) {
        return opening.deployments()
                .anyMatch(deployment ->
                        automatic.reached().contains(deployment.cluster().name()));
    }

    private static Stream<Fault> whyHeld(Opening opening) {
        String verb = opening.wave.stage() == Rollout.Stage.FAILED ? "is stopped by a failure in" : "waits for";
        return opening.wave.clusters().stream()
                .filter(step -> step.stage() != Rollout.Stage.PROVEN && step.stage() != Rollout.Stage.BEHIND)
                .map(step -> Fault.of("The rollout of %s %s the wave %s. On %s: %s"
                        .formatted(
                                opening.placed.stack(),
                                verb,
                                Wording.quote(opening.wave.name()),
                                step.cluster(),
                                step.reason())));
    }

    private static List<Fleet.Placed> placements(Fleet fleet, @Nullable String stack) {
        List<Fleet.Placed> chosen = fleet.placements().stream()
                .filter(placed -> stack == null || placed.stack().equals(stack))
                .toList();
        if (stack != null && chosen.isEmpty()) {
            throw Problem.notFound("The fleet places no stack " + Wording.quote(stack) + ". "
                    + Wording.choices(
                            stack,
                            fleet.placements().stream().map(Fleet.Placed::stack).toList()));
        }
        return chosen;
    }

    private static List<String> names(List<Opening> openings) {
        return openings.stream()
                .map(opening -> opening.placed.stack() + "/" + opening.wave.name())
                .distinct()
                .toList();
    }
}
