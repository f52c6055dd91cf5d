package io.stackgate.workflow.write;

import io.stackgate.base.tree.Revision;
import io.stackgate.model.diff.Diff;
import io.stackgate.model.diff.DiffPage;
import io.stackgate.model.state.DesiredState;
import io.stackgate.outside.git.TransactionPlan;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Project;
import io.stackgate.project.Snapshot;
import io.stackgate.project.WriteBlackout;
import io.stackgate.project.roles.Role;
import io.stackgate.project.roles.Scope;
import io.stackgate.workflow.write.integrity.DamageCheck;
import java.time.Clock;
import java.util.List;
import java.util.function.Function;
import org.springframework.stereotype.Component;

/** The one write path: work an operation out, check the result, pass the gate, publish. */
@Component
public record WritePipeline(
        CandidateBuilder checks, Rules rules, Certifier certifier, DamageCheck damage, WriteGate gate, Clock clock) {

    /** Returns once the authority has the commit. A dry run moves no ref, and so does not queue behind writes. */
    public WriteResult submit(Project project, Write write) {
        return project.perform(
                write.operation().type(), () -> carryOut(project, write, snapshot -> write), WriteResult::outcome);
    }

    /** The same for a request that names things, which are looked up in the state that it is then worked out on. */
    public WriteResult submit(Project project, Write write, Function<EnvironmentState, Operation> exact) {
        return project.perform(
                write.operation().type(),
                () -> carryOut(
                        project,
                        write,
                        snapshot -> write.doing(exact.apply(snapshot.environment(write.environment())))),
                WriteResult::outcome);
    }

    /** For a write that is a dry run. */
    public Forecast forecast(Snapshot snapshot, Write write) {
        CheckedWrite checked = checks.run(snapshot, write);
        LandingAttempt landing = checked.isReviewed()
                ? checked.landing().under(new LandingAttempt.Review("", List.of(), checked.partitionNames()))
                : checked.landing();
        return new Forecast(plan(checked).result(), checked.isReviewed(), rules.atLanding(landing));
    }

    private WriteResult carryOut(Project project, Write write, Function<Snapshot, Write> exact) {
        write.caller().requireSomewhere(Role.SUBMITTER, Scope.of(project.name(), write.environment()));
        Function<Snapshot, TransactionPlan<WriteResult>> work = snapshot -> plan(snapshot, exact.apply(snapshot));
        return write.dryRun() ? work.apply(project.latest()).result() : project.write(write.environment(), work);
    }

    /** The same as part of a larger transaction. */
    public TransactionPlan<WriteResult> plan(Snapshot snapshot, Write write) {
        return plan(checks.run(snapshot, write));
    }

    /** Refuses a larger transaction that would write to records which cannot be trusted, before it reads them. */
    public void requireRecords(Snapshot snapshot) {
        damage.requireRecords(snapshot, null);
    }

    /** Whether a freeze or a stop is in force, for work that can as well be done once it has lifted. */
    public WriteBlackout closure(EnvironmentState state) {
        return WriteBlackout.of(state, clock.instant());
    }

    /** The same for a caller that has had to look at the candidate first. */
    public TransactionPlan<WriteResult> plan(CheckedWrite checked) {
        Write write = checked.write();
        EnvironmentState base = checked.base();
        DesiredState result = checked.candidate().state();
        String ref = base.environment().desiredRef();
        Revision head = base.desiredRevision().orElse(null);
        if (!write.dryRun() && result.tree().id().equals(base.desired().tree().id())) {
            return TransactionPlan.only(checked.result(WriteResult.Outcome.UNCHANGED, ref, head, null));
        }
        boolean reviewed = checked.isReviewed();
        LandingAttempt landing = checked.landing();
        List<Objection> objections = rules.atLanding(landing);
        List<String> warnings = objections.stream()
                .filter(Objection::isAboutTheMoment)
                .flatMap(objection -> objection.reasons().stream())
                .toList();
        // A Change waits for what stands in its way, and a dry run is for another moment.
        Rules.refuse(objections.stream()
                .filter(objection -> !reviewed && !(write.dryRun() && objection.isAboutTheMoment()))
                .findFirst());
        if (write.dryRun()) {
            DiffPage diff = DiffPage.of(
                    new Diff(base.desired(), result, base.snapshot().objects()::tree), 0, DiffPage.DEFAULT_SIZE);
            return TransactionPlan.only(checked.result(WriteResult.Outcome.DRY_RUN, ref, head, null)
                    .with(certifier.newFindings(base, result), diff)
                    .warning(warnings));
        }
        if (reviewed) {
            return gate.admit(checked)
                    .map(answer -> answer.with(certifier.newFindings(base, result), null)
                            .warning(warnings));
        }
        return Landing.direct(landing, write.caller().author(), checked.message())
                .map(revision -> checked.result(WriteResult.Outcome.COMMITTED, ref, revision, null));
    }
}
