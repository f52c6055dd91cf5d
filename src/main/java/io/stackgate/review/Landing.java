package io.stackgate.review;

import static java.util.Objects.requireNonNullElse;

import io.stackgate.change.Pins;
import io.stackgate.change.Rollback;
import io.stackgate.change.Trailers;
import io.stackgate.git.BranchChange;
import io.stackgate.git.Commit;
import io.stackgate.git.Plan;
import io.stackgate.project.Caller;
import io.stackgate.project.ControlLog;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Intervention;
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
        EnvironmentState now = snapshot.environment(change.environment());
        if (due.standing() instanceof Standing.Arrived arrived) {
            return close(
                            snapshot,
                            change,
                            due.permitted() ? ChangeState.LANDED : ChangeState.BYPASSED,
                            Caller.SERVICE,
                            null,
                            arrived.revision())
                    .after(hold(change, now));
        }
        DesiredState result = ((Standing.Fits) due.standing()).state();
        Revision head = now.desiredRevision().orElseThrow();
        Revision landed = change.proposal().revision();
        if (!head.equals(change.proposal().base()) || due.waiver() != null) {
            Commit reviewed = snapshot.objects().commit(landed);
            landed = snapshot.objects()
                    .write(
                            result.tree(),
                            List.of(head),
                            reviewed.author(),
                            clock.instant(),
                            Trailers.noting(due.waiver(), reviewed.message().with("Reviewed-As", landed)));
        }
        return close(snapshot, change, ChangeState.LANDED, caller, null, landed)
                .after(new Pins(now, result).advanceTo(landed))
                .after(hold(change, now));
    }

    private List<BranchChange> hold(ChangeRecord change, EnvironmentState now) {
        return change.operation().equals(Rollback.TYPE)
                ? ControlLog.holdAfter(
                        new Intervention(
                                change.submitters().get(0), requireNonNullElse(change.message(), ""), clock.instant()),
                        now)
                : List.of();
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
