package io.stackgate.workflow.run;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Origin;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.tree.Revision;
import io.stackgate.base.tree.Tree;
import io.stackgate.model.desired.Unit;
import io.stackgate.model.observed.AttemptedVersions;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Stored;
import io.stackgate.outside.git.BranchChange;
import io.stackgate.outside.git.CommitMessage;
import io.stackgate.outside.git.TransactionPlan;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Project;
import io.stackgate.project.WriteBlackout;
import io.stackgate.project.roles.Caller;
import io.stackgate.project.roles.Role;
import io.stackgate.project.roles.Scope;
import io.stackgate.workflow.write.Reproject;
import io.stackgate.workflow.write.Write;
import io.stackgate.workflow.write.WritePipeline;
import io.stackgate.workflow.write.WriteResult;
import io.stackgate.workflow.write.proof.Trailers;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** Takes runners' reports. The Receipt and the reprojection that follows from it are published together. */
@Component
public record Receipts(WritePipeline pipeline, Clock clock) {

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

    public Recorded record(
            Project project, String environment, Address address, RunnerReport report, Origin origin, Caller caller) {
        return project.perform(
                "receipt", () -> write(project, environment, address, report, origin, caller), Recorded::outcome);
    }

    private Recorded write(
            Project project, String environment, Address address, RunnerReport report, Origin origin, Caller caller) {
        caller.requireSomewhere(Role.RUNNER, Scope.of(project.name(), environment));
        return project.write(environment, snapshot -> {
            EnvironmentState state = snapshot.environment(environment);
            Stored<Unit> unit = liveUnit(state, address, report, caller);
            return plan(state, state, unit, report, origin, caller, List.of());
        });
    }

    /** Records what was delivered from a Unit as it was in the state {@code begun}, and then has its lease released. */
    TransactionPlan<Recorded> plan(
            EnvironmentState state,
            EnvironmentState begun,
            Stored<Unit> unit,
            RunnerReport report,
            Origin origin,
            Caller caller,
            List<BranchChange> release) {
        Address address = unit.value().address();
        ReceiptWriter writer = new ReceiptWriter(state, unit, report, origin);
        Instant time = clock.instant().truncatedTo(ChronoUnit.SECONDS);
        ObjectNode controller = report.controller()
                .deepCopy()
                .put("observed_at", time.toString())
                .put("reported_by", caller.person().name());
        Optional<Tree> observed = writer.isKnown()
                ? Optional.empty()
                : Optional.of(writer.write(begun.desiredRevision().orElseThrow(), controller));
        List<BranchChange> tidying = new ArrayList<>(release);
        AttemptedVersions known = begun.observed().attempts(address);
        tidying.addAll(new Outcomes(state, address, time)
                .delivered(unit.blob(), known, observed.orElse(state.observed().tree())));
        String ref = state.environment().observedRef();
        Function<CommitMessage, List<BranchChange>> changes = message -> {
            List<BranchChange> all = new ArrayList<>(tidying);
            observed.ifPresent(tree -> all.add(0, state.snapshot().commit(ref, tree, caller, time, message)));
            return all;
        };

        CommitMessage message = CommitMessage.of("Record the Receipt of " + address + " in " + state.name());
        if (state.project().settings().worker()) {
            return recorded(state, changes.apply(message), null, List.of());
        }
        Set<String> consumers = Reproject.consumers(state.desired(), List.of(address));
        WriteBlackout closure = pipeline.closure(state);
        if (!closure.isOpen()) {
            // No Receipt of a freeze gets the trailer, so catching up after a restart reaches back to the first.
            String later = "The Receipt is recorded, and its consumers are reprojected later. " + closure.inWords();
            return recorded(state, changes.apply(message), null, consumers.isEmpty() ? List.of() : List.of(later));
        }
        List<BranchChange> followed = changes.apply(message.with(Trailers.REPROJECTED, true));
        if (consumers.isEmpty()) {
            return recorded(state, followed, null, List.of());
        }
        try {
            Write reprojection = Write.of(state.name(), Caller.SERVICE, Reproject.ofStacks(consumers));
            return pipeline.plan(state.snapshot().with(followed), reprojection)
                    .map(result -> recorded(state, followed, result, List.of()).result())
                    .after(followed);
        } catch (Problem failed) {
            // The Receipt is true whatever becomes of its consumers. Without the trailer they are tried again later.
            String warning = "The Receipt is recorded, but its consumers could not be reprojected. " + failed.detail();
            return recorded(state, changes.apply(message), null, List.of(warning));
        }
    }

    private static TransactionPlan<Recorded> recorded(
            EnvironmentState before,
            List<BranchChange> changes,
            @Nullable WriteResult reprojection,
            List<String> warnings) {
        String ref = before.environment().observedRef();
        Optional<Revision> head = before.snapshot().refs().with(changes).branch(ref);
        WriteResult.Outcome outcome =
                head.equals(before.observedRevision()) ? WriteResult.Outcome.UNCHANGED : WriteResult.Outcome.COMMITTED;
        return new TransactionPlan<>(
                new Recorded(outcome, before.name(), ref, head.orElseThrow(), reprojection, warnings), changes);
    }

    private static Stored<Unit> liveUnit(EnvironmentState state, Address address, RunnerReport report, Caller caller) {
        Stored<Unit> unit = state.desired()
                .unit(address)
                .orElseThrow(() -> Problem.notFound("There is no " + address.id() + " in " + state.name()
                        + ". One that still waits has no document to deliver."));
        caller.require(Role.RUNNER, state.scopeOf(address.id()));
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
