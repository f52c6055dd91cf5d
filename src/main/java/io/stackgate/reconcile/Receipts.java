package io.stackgate.reconcile;

import io.stackgate.change.Pipeline;
import io.stackgate.change.Reproject;
import io.stackgate.change.Trailers;
import io.stackgate.change.Write;
import io.stackgate.change.WriteResult;
import io.stackgate.git.BranchChange;
import io.stackgate.git.Message;
import io.stackgate.git.Plan;
import io.stackgate.problem.ErrorCode;
import io.stackgate.problem.Origin;
import io.stackgate.problem.Problem;
import io.stackgate.project.Caller;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Project;
import io.stackgate.project.Role;
import io.stackgate.project.Snapshot;
import io.stackgate.resource.Address;
import io.stackgate.resource.Stored;
import io.stackgate.resource.Unit;
import io.stackgate.tree.Revision;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** Takes runners' reports. The Receipt and the reprojection that follows from it are published together. */
@Component
public final class Receipts {
    private final Pipeline pipeline;
    private final Clock clock;

    /**
     * What came of a report.
     *
     * @param revision the observed branch's head
     * @param reprojection what became of the Stacks that read this Unit's evidence, if there are any
     */
    public record Recorded(
            WriteResult.Outcome outcome,
            String environment,
            String ref,
            Revision revision,
            @Nullable WriteResult reprojection,
            List<String> warnings) {}

    public Receipts(Pipeline pipeline, Clock clock) {
        this.pipeline = pipeline;
        this.clock = clock;
    }

    public Recorded record(
            Project project, String environment, Address address, Report report, Origin origin, Caller caller) {
        caller.requireSomewhere(Role.RUNNER, project.name(), environment);
        return project.write(environment, snapshot -> {
            EnvironmentState state = snapshot.environment(environment);
            Stored<Unit> unit = liveUnit(state, address, report, caller);
            return plan(
                    state, state.desiredRevision().orElseThrow(), unit, report, origin, caller, unused -> List.of());
        });
    }

    /** Records what was delivered from a Unit as it was at a desired revision, and then has its lease released. */
    Plan<Recorded> plan(
            EnvironmentState state,
            Revision desiredRevision,
            Stored<Unit> unit,
            Report report,
            Origin origin,
            Caller caller,
            Function<EnvironmentState, List<BranchChange>> release) {
        Address address = unit.value().address();
        ReceiptWriter writer = new ReceiptWriter(state, unit, report, origin);
        Instant time = clock.instant().truncatedTo(ChronoUnit.SECONDS);
        List<BranchChange> changes = new ArrayList<>();
        if (!writer.isKnown()) {
            ObjectNode controller = report.controller()
                    .deepCopy()
                    .put("observed_at", time.toString())
                    .put("reported_by", caller.person().name());
            Message message = Message.of("Record the Receipt of " + address + " in " + state.name());
            changes.add(state.snapshot()
                    .commit(
                            state.environment().observedRef(),
                            writer.write(desiredRevision, controller),
                            caller,
                            time,
                            state.project().settings().worker() ? message : message.with(Trailers.REPROJECTED, true)));
        }
        WriteResult.Outcome outcome = changes.isEmpty() ? WriteResult.Outcome.UNCHANGED : WriteResult.Outcome.COMMITTED;
        changes.addAll(release.apply(state));
        changes.addAll(Outcomes.clear(state, address, time));
        return followUp(state.snapshot().with(changes), state.name(), address, outcome)
                .after(changes);
    }

    /** The Receipt is true whatever becomes of its consumers, so their failure is only a warning. */
    private Plan<Recorded> followUp(
            Snapshot snapshot, String environment, Address address, WriteResult.Outcome outcome) {
        EnvironmentState state = snapshot.environment(environment);
        BiFunction<@Nullable WriteResult, List<String>, Recorded> answer = (reprojection, warnings) -> new Recorded(
                outcome,
                environment,
                state.environment().observedRef(),
                state.observedRevision().orElseThrow(),
                reprojection,
                warnings);
        Set<String> consumers = Reproject.consumers(state.desired(), List.of(address));
        if (consumers.isEmpty() || state.project().settings().worker()) {
            return Plan.only(answer.apply(null, List.of()));
        }
        try {
            return pipeline.plan(snapshot, Write.of(environment, Caller.SERVICE, Reproject.ofStacks(consumers)))
                    .map(result -> answer.apply(result, List.of()));
        } catch (Problem failed) {
            return Plan.only(answer.apply(
                    null,
                    List.of("The Receipt is recorded, but its consumers could not be reprojected. "
                            + failed.detail())));
        }
    }

    private static Stored<Unit> liveUnit(EnvironmentState state, Address address, Report report, Caller caller) {
        Stored<Unit> unit = state.desired()
                .unit(address)
                .orElseThrow(() -> Problem.notFound("There is no " + address.id() + " in " + state.name()
                        + ". One that still waits has no document to deliver."));
        caller.require(
                Role.RUNNER,
                state.project().name(),
                state.name(),
                state.desired().partitionOf(address.id()));
        if (!unit.blob().equals(report.unitBlob()) || unit.value().isDeleting()) {
            String now = unit.value().isDeleting()
                    ? "is being deleted"
                    : "is now the blob " + unit.blob() + ", not " + report.unitBlob();
            throw new Problem(
                    ErrorCode.STALE_UNIT, address.id() + " " + now + ". Deliver the live Unit, and report that.");
        }
        if (!unit.value().spec().needsReceipt()) {
            throw Problem.invalid(address.id()
                    + " is only rendered, and takes no Receipt. Give it direct delivery or an observer if it should.");
        }
        return unit;
    }
}
