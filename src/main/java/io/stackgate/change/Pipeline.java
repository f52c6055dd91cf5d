package io.stackgate.change;

import io.stackgate.diff.Diff;
import io.stackgate.diff.DiffPage;
import io.stackgate.git.Plan;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Project;
import io.stackgate.project.Role;
import io.stackgate.project.Snapshot;
import io.stackgate.resource.DesiredState;
import io.stackgate.tree.Revision;
import java.time.Clock;
import org.springframework.stereotype.Component;

/** The one write path: work an operation out, check the result, pass the gate, publish. */
@Component
public final class Pipeline {
    private final Checks checks;
    private final Gate gate;
    private final Clock clock;

    public Pipeline(Checks checks, Gate gate, Clock clock) {
        this.checks = checks;
        this.gate = gate;
        this.clock = clock;
    }

    /** Returns once the authority has the commit. A dry run moves no ref, and so does not queue behind writes. */
    public WriteResult submit(Project project, Write write) {
        write.caller().requireSomewhere(Role.SUBMITTER, project.name(), write.environment());
        return write.dryRun()
                ? plan(project.latest(), write).result()
                : project.write(write.environment(), snapshot -> plan(snapshot, write));
    }

    /** The same as part of a larger transaction. */
    public Plan<WriteResult> plan(Snapshot snapshot, Write write) {
        Checked checked = checks.run(snapshot, write);
        EnvironmentState base = checked.base();
        DesiredState result = checked.candidate().state();
        String ref = base.environment().desiredRef();
        Revision head = base.desiredRevision().orElse(null);
        if (write.dryRun()) {
            DiffPage diff =
                    DiffPage.of(new Diff(base.desired(), result, snapshot.objects()::tree), 0, DiffPage.DEFAULT_SIZE);
            return Plan.only(new WriteResult(
                    WriteResult.Outcome.DRY_RUN,
                    base.name(),
                    ref,
                    head,
                    null,
                    checked.resources(),
                    checked.candidate().warnings(),
                    diff));
        }
        if (result.tree().id().equals(base.desired().tree().id())) {
            return Plan.only(checked.result(WriteResult.Outcome.UNCHANGED, ref, head, null));
        }
        if (base.environment().isGated() && write.operation().needsReview()) {
            return gate.admit(checked);
        }
        Revision revision = snapshot.objects()
                .write(
                        result.tree(),
                        base.desiredRevision().stream().toList(),
                        write.caller().author(),
                        clock.instant(),
                        checked.message());
        return new Plan<>(
                checked.result(WriteResult.Outcome.COMMITTED, ref, revision, null),
                new Pins(base, result).advanceTo(revision));
    }
}
