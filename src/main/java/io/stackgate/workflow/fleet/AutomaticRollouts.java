package io.stackgate.workflow.fleet;

import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.project.Project;
import io.stackgate.project.Snapshot;
import io.stackgate.project.roles.Caller;
import io.stackgate.project.roles.Grant;
import io.stackgate.project.roles.Role;
import io.stackgate.workflow.review.ChangeState;
import io.stackgate.workflow.review.Changes;
import io.stackgate.workflow.review.Reviews;
import io.stackgate.workflow.write.WritePipeline;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Carries on the rollouts whose waves open by themselves, and ends them. */
@Component
public record AutomaticRollouts(
        FleetReader reader, WritePipeline pipeline, Changes changes, Reviews reviews, Clock clock) {
    private static final int LONGEST_REASON = 500;

    /** Ends the automatic rollout of one stack or of all, and withdraws its Changes. It needs no manifest. */
    public FleetResult stop(Project project, FleetSelector name, @Nullable String stack, FleetResult.Order order) {
        Snapshot latest = project.latest();
        pipeline.requireRecords(latest);
        String fleet = name.resolve(latest);
        String reason = order.caller().person().name() + " has stopped it"
                + (order.message() == null
                        ? "."
                        : ": " + Wording.cut(Wording.oneLine(order.message()), LONGEST_REASON));
        return FleetWrite.run(project, FleetWrite.queues(latest, fleet, List.of()), order, snapshot -> {
            FleetRecord record = new FleetLog(snapshot).require(fleet);
            FleetWrite.requireRoleThroughout(record, snapshot, order.caller());
            List<String> running =
                    record.rollouts().stream().map(FleetRecord.Automatic::stack).toList();
            if (stack != null && !running.contains(stack) && !record.ended().containsKey(stack)) {
                throw Problem.notFound("The fleet has no automatic rollout of " + Wording.quote(stack) + ". "
                        + Wording.choices(stack, running));
            }
            List<String> stopped = running.stream()
                    .filter(each -> stack == null || each.equals(stack))
                    .toList();
            FleetWrite write = new FleetWrite(pipeline, reviews, snapshot, fleet, order);
            if (stopped.isEmpty()) {
                return write.finish(List.of("No automatic rollout is left to stop."));
            }
            FleetSnapshot survey = new FleetSnapshot(snapshot, record, changes.pending(snapshot, order.caller()));
            write.withdraw(
                    survey.uploads().filter(change -> stopped.stream().anyMatch(change::updates)),
                    "Its rollout is stopped.");
            for (String each : stopped) {
                record = record.ending(each, reason);
            }
            write.record(
                    record, clock.instant(), "Stop the rollout of " + Wording.list(stopped) + " in the fleet " + fleet);
            return write.finish(List.of());
        });
    }

    /** Takes one a step further, or ends it. While the default branch's manifest cannot be read, it stays where it is. */
    void carryOn(Project project, String name, FleetRecord.Automatic automatic) {
        Snapshot latest = project.latest();
        FleetSelector selector = FleetSelector.of(name);
        Fleet fleet = reader.read(latest, selector.at(automatic.revision()));
        // Reading may pull bundles, which the fleet's other writes should not wait for.
        reader.read(latest, selector);
        Caller starter = new Caller(
                automatic.starter(),
                automatic.email(),
                Set.of(),
                List.of(Grant.of(Role.SUBMITTER, project.scope().inPartition(Fleet.partitionOf(name)))));
        // This is asked at every poll, and so must not count among the requests.
        project.write(FleetWrite.queues(latest, name, fleet.clusters()), snapshot -> {
            FleetWrite write =
                    new FleetWrite(pipeline, reviews, snapshot, name, new FleetResult.Order(starter, false, null));
            FleetRecord record = new FleetLog(snapshot).require(name);
            if (record.rollouts().contains(automatic)) {
                step(
                        write,
                        new FleetSnapshot(snapshot, record, changes.pending(snapshot, Caller.SERVICE)),
                        automatic,
                        fleet,
                        reader.read(snapshot, selector));
            }
            return write.finish(List.of());
        });
    }

    private void step(
            FleetWrite write, FleetSnapshot survey, FleetRecord.Automatic automatic, Fleet fleet, Fleet today) {
        String stack = automatic.stack();
        String which = " the rollout of " + stack + " in the fleet " + fleet.name();
        Optional<String> departure = fleet.departureOf(today, stack);
        departure.ifPresent(reason -> write.withdraw(
                survey.uploads()
                        .filter(change ->
                                change.updates(stack) && change.contradicts(today.on(change.cluster()), stack)),
                "Its rollout has ended. " + reason));
        List<NextWave> next = NextWave.of(fleet.placementsOf(stack), survey);
        Optional<String> ending = departure.or(() -> whyOver(next, automatic, survey));
        if (ending.isPresent()) {
            write.record(survey.record().ending(stack, ending.get()), clock.instant(), "End" + which);
        } else {
            FleetRecord record = write.open(
                    fleet, survey, next.stream().filter(NextWave::isDue).toList());
            write.record(
                    record.rolling(automatic.reaching(next.stream().flatMap(NextWave::reached))),
                    clock.instant(),
                    "Go on with" + which);
        }
    }

    /** It is through, a wave has failed, or a cluster that it has reached is behind again. */
    private static Optional<String> whyOver(
            List<NextWave> next, FleetRecord.Automatic automatic, FleetSnapshot survey) {
        if (next.isEmpty()) {
            return Optional.of("Every cluster has got it.");
        }
        Stream<String> setbacks = next.stream()
                .flatMap(NextWave::deployments)
                .filter(deployment ->
                        automatic.reached().contains(deployment.cluster().name()))
                .map(deployment -> survey.proposal(deployment, ChangeState.STALE)
                        .map(change -> "Change %s of %s has become stale.".formatted(change.id(), change.environment()))
                        .orElse("The Change of %s was rejected or withdrawn, or the stack has been changed there since."
                                .formatted(deployment.cluster().name())));
        return Stream.concat(next.stream().filter(NextWave::hasFailed).flatMap(NextWave::whyHeld), setbacks)
                .findFirst()
                .map(reason -> Wording.cut(Wording.oneLine(reason), LONGEST_REASON));
    }
}
