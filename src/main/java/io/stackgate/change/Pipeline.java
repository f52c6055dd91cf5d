package io.stackgate.change;

import io.stackgate.composition.Finding;
import io.stackgate.diff.Diff;
import io.stackgate.diff.DiffPage;
import io.stackgate.git.BranchChange;
import io.stackgate.git.Plan;
import io.stackgate.problem.ErrorCode;
import io.stackgate.problem.Fault;
import io.stackgate.problem.Problem;
import io.stackgate.project.Closure;
import io.stackgate.project.ControlLog;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Intervention;
import io.stackgate.project.Project;
import io.stackgate.project.Role;
import io.stackgate.project.Snapshot;
import io.stackgate.resource.DesiredState;
import io.stackgate.tree.Revision;
import java.time.Clock;
import java.util.List;
import org.springframework.stereotype.Component;

/** The one write path: work an operation out, check the result, pass the gate, publish. */
@Component
public final class Pipeline {
    private final Checks checks;
    private final Certifier certifier;
    private final Gate gate;
    private final Clock clock;

    public Pipeline(Checks checks, Certifier certifier, Gate gate, Clock clock) {
        this.certifier = certifier;
        this.checks = checks;
        this.gate = gate;
        this.clock = clock;
    }

    /** Returns once the authority has the commit. A dry run moves no ref, and so does not queue behind writes. */
    public WriteResult submit(Project project, Write write) {
        return project.perform(write.operation().type(), () -> carryOut(project, write), WriteResult::outcome);
    }

    private WriteResult carryOut(Project project, Write write) {
        write.caller().requireSomewhere(Role.SUBMITTER, project.name(), write.environment());
        return write.dryRun()
                ? plan(project.latest(), write).result()
                : project.write(write.environment(), snapshot -> plan(snapshot, write));
    }

    /** The same as part of a larger transaction. */
    public Plan<WriteResult> plan(Snapshot snapshot, Write write) {
        return plan(checks.run(snapshot, write));
    }

    /** Whether a freeze or a stop is in force, for work that can as well be done once it has lifted. */
    public Closure closure(EnvironmentState state) {
        return Closure.of(state, clock.instant());
    }

    /** The same for a caller that has had to look at the candidate first. */
    public Plan<WriteResult> plan(Checked checked) {
        Write write = checked.write();
        EnvironmentState base = checked.base();
        Snapshot snapshot = base.snapshot();
        Closure closure = checked.closure().despite(checked.waiver());
        DesiredState result = checked.candidate().state();
        String ref = base.environment().desiredRef();
        Revision head = base.desiredRevision().orElse(null);
        boolean reviewed = base.environment().isGated() && write.operation().needsReview();
        List<Finding> findings = certify(checked, reviewed);
        if (write.dryRun()) {
            DiffPage diff =
                    DiffPage.of(new Diff(base.desired(), result, snapshot.objects()::tree), 0, DiffPage.DEFAULT_SIZE);
            return Plan.only(checked.result(WriteResult.Outcome.DRY_RUN, ref, head, null)
                    .with(findings, diff)
                    .warning(closure.reasons()));
        }
        if (result.tree().id().equals(base.desired().tree().id())) {
            return Plan.only(checked.result(WriteResult.Outcome.UNCHANGED, ref, head, null));
        }
        if (reviewed) {
            return gate.admit(checked).map(answer -> answer.with(findings, null).warning(closure.reasons()));
        }
        closure.requireOpen();
        Revision revision = snapshot.objects()
                .write(
                        result.tree(),
                        base.desiredRevision().stream().toList(),
                        write.caller().author(),
                        clock.instant(),
                        Trailers.noting(checked.waiver(), checked.message()));
        return new Plan<>(
                        checked.result(WriteResult.Outcome.COMMITTED, ref, revision, null),
                        new Pins(base, result).advanceTo(revision))
                .after(hold(checked));
    }

    private List<BranchChange> hold(Checked checked) {
        return checked.write().operation() instanceof Rollback rollback
                ? ControlLog.holdAfter(
                        new Intervention(checked.write().caller().person(), rollback.reason(), clock.instant()),
                        checked.base())
                : List.of();
    }

    /** A write that nobody would show the findings of, and that they could not stop, is spared the work. A reviewed one is stopped at its landing. */
    private List<Finding> certify(Checked checked, boolean reviewed) {
        EnvironmentState base = checked.base();
        Operation operation = checked.write().operation();
        boolean refuses = !reviewed
                && operation.needsReview()
                && base.environment().policy().refusesNewFindings();
        if (!checked.write().dryRun() && !reviewed && !refuses && !operation.claimsAlone()) {
            return List.of();
        }
        List<Finding> findings = certifier.newFindings(base, checked.candidate().state());
        if (refuses && !findings.isEmpty()) {
            throw Certifier.refusal(base.name(), findings);
        }
        List<Fault> clashes = Certifier.clashes(operation, findings);
        if (!clashes.isEmpty()) {
            throw new Problem(ErrorCode.NOT_CERTIFIED, clashes);
        }
        return findings;
    }
}
