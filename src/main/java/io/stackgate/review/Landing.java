package io.stackgate.review;

import io.stackgate.change.Pins;
import io.stackgate.git.BranchChange;
import io.stackgate.git.Commit;
import io.stackgate.git.Plan;
import io.stackgate.project.Caller;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Snapshot;
import io.stackgate.resource.DesiredState;
import io.stackgate.tree.Revision;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Ends Changes: lands one whose conditions are met, notes one that has arrived by itself, or closes one unlanded. */
@Component
final class Landing {
    private final Clock clock;

    Landing(Clock clock) {
        this.clock = clock;
    }

    /**
     * Ends a Change that is due. The desired branch moves before the record says so: if the two are ever parted, the
     * Change is found to have arrived, and only its record is written.
     */
    Plan<ChangeRecord> settle(Snapshot snapshot, Assessment due, Caller caller) {
        ChangeRecord change = due.change();
        if (due.standing() instanceof Standing.Arrived arrived) {
            return close(
                    snapshot,
                    change,
                    due.quorumMet() ? ChangeState.LANDED : ChangeState.BYPASSED,
                    Caller.SERVICE,
                    null,
                    arrived.revision());
        }
        EnvironmentState now = snapshot.environment(change.environment());
        DesiredState result = ((Standing.Fits) due.standing()).state();
        Revision head = now.desiredRevision().orElseThrow();
        Revision landed = change.proposal().revision();
        if (!head.equals(change.proposal().base())) {
            Commit reviewed = snapshot.objects().commit(landed);
            landed = snapshot.objects()
                    .write(
                            result.tree(),
                            List.of(head),
                            reviewed.author(),
                            clock.instant(),
                            reviewed.message().with("Reviewed-As", landed));
        }
        return close(snapshot, change, ChangeState.LANDED, caller, null, landed)
                .after(new Pins(now, result).advanceTo(landed));
    }

    Plan<ChangeRecord> close(
            Snapshot snapshot,
            ChangeRecord change,
            ChangeState state,
            Caller caller,
            @Nullable String comment,
            @Nullable Revision revision) {
        Instant time = clock.instant();
        ChangeRecord ended = change.ended(new ChangeRecord.Ending(state, caller.person(), comment, revision, time));
        BranchChange record = new ChangeLog(snapshot).write(ended, null, caller, time, "Mark as " + state + ":");
        List<BranchChange> changes = new ArrayList<>(
                List.of(record, snapshot.refs().move(change.proposal().ref(), null)));
        if (revision == null) {
            changes.addAll(AbandonedPins.of(snapshot, change, Set.of()));
        }
        return new Plan<>(ended, changes);
    }
}
