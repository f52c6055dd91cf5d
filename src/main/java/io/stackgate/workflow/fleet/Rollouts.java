package io.stackgate.workflow.fleet;

import static java.util.stream.Collectors.groupingBy;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.project.Project;
import io.stackgate.project.Snapshot;
import io.stackgate.project.roles.Person;
import io.stackgate.workflow.review.Changes;
import io.stackgate.workflow.review.Reviews;
import io.stackgate.workflow.write.WritePipeline;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Opens a changed stack's waves, each only once the ones before it are proven. */
@Component
public record Rollouts(FleetReader reader, WritePipeline pipeline, Changes changes, Reviews reviews, Clock clock) {

    /**
     * Opens the next wave of one stack or, without a name, of each that has one. If some are behind or have failed, and none
     * can go on, the problem says why.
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
        if (automatic) {
            requireToday(fleet, reader.read(latest, name.at(null)), chosen);
        }
        List<String> warnings = fleet.warnings();
        return FleetWrite.run(project, FleetWrite.queues(latest, fleet.name(), fleet.clusters()), order, snapshot -> {
            FleetRecord earlier = new FleetLog(snapshot).require(fleet.name());
            FleetWrite.requireRoleThroughout(ClusterEnvironments.claim(snapshot, fleet), snapshot, order.caller());
            if (earlier.down()) {
                throw new Problem(
                        ErrorCode.CONFLICT, "The fleet " + fleet.name() + " has been taken down. Bring it up first.");
            }
            FleetSnapshot survey = new FleetSnapshot(
                    snapshot, earlier.declaredBy(fleet.declaration()), changes.pending(snapshot, order.caller()));
            List<NextWave> next = NextWave.of(chosen, survey);
            List<NextWave> due = next.stream().filter(NextWave::isDue).toList();
            List<String> held = next.stream()
                    .filter(wave -> !wave.isDue())
                    .flatMap(NextWave::whyHeld)
                    .toList();
            if (due.isEmpty() && !held.isEmpty() && (!automatic || next.stream().anyMatch(NextWave::hasFailed))) {
                throw new Problem(
                        ErrorCode.NOT_READY, held.stream().map(Fault::of).toList());
            }
            FleetWrite write = new FleetWrite(pipeline, reviews, snapshot, fleet.name(), order);
            FleetRecord record = write.open(fleet, survey, due);
            Person starter = order.caller().person();
            for (Map.Entry<String, List<NextWave>> started : (automatic ? next : due)
                    .stream().collect(groupingBy(NextWave::stack)).entrySet()) {
                record = automatic
                        ? record.rolling(new FleetRecord.Automatic(
                                        started.getKey(),
                                        fleet.revision(),
                                        List.of(),
                                        starter,
                                        order.caller().email())
                                .reaching(started.getValue().stream().flatMap(NextWave::reached)))
                        : record.ending(started.getKey(), starter.name() + " has opened a wave by hand.");
            }
            if (!next.isEmpty()) {
                write.record(record, clock.instant(), "Roll the fleet " + fleet.name() + " out");
            }
            return write.finish(Stream.concat(warnings.stream(), held.stream()).toList());
        });
    }

    /** An automatic rollout of anything else would end before its second wave. */
    private static void requireToday(Fleet asked, Fleet today, List<Fleet.Placed> chosen) {
        for (Fleet.Placed placed : chosen) {
            asked.departureOf(today, placed.stack()).ifPresent(reason -> {
                throw new Problem(
                        ErrorCode.HEAD_MOVED,
                        "This commit's %s is not what the default branch has now. %s Start the automatic rollout from its head, or open each wave by hand."
                                .formatted(placed.stack(), reason));
            });
        }
    }

    private static List<Fleet.Placed> placements(Fleet fleet, @Nullable String stack) {
        List<Fleet.Placed> chosen = stack == null ? fleet.placements() : fleet.placementsOf(stack);
        if (stack != null && chosen.isEmpty()) {
            throw Problem.notFound("The fleet places no stack " + Wording.quote(stack) + ". "
                    + Wording.choices(
                            stack,
                            fleet.placements().stream().map(Fleet.Placed::stack).toList()));
        }
        return chosen;
    }
}
