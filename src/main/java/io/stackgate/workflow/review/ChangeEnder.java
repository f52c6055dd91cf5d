package io.stackgate.workflow.review;

import static java.util.Objects.requireNonNull;

import io.stackgate.base.tree.Revision;
import io.stackgate.outside.git.BranchChange;
import io.stackgate.outside.git.TransactionPlan;
import io.stackgate.project.Snapshot;
import io.stackgate.project.roles.Caller;
import io.stackgate.workflow.write.Landing;
import io.stackgate.workflow.write.LandingAttempt;
import java.time.Clock;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Ends Changes: lands one whose conditions are met, records an ending that has come about by itself, or closes one unlanded. */
@Component
record ChangeEnder(Clock clock) {

    /**
     * Ends a Change that is due. The desired branch moves before the record says so: if the two are ever parted, the
     * Change is found to have arrived, and only its record is written.
     */
    TransactionPlan<ChangeRecord> settle(Snapshot snapshot, Assessment due, Caller caller) {
        ChangeRecord change = due.change();
        LandingAttempt attempt = requireNonNull(due.attempt());
        ChangeRecord.Ending found = due.ending();
        if (found != null) {
            return record(snapshot, change.ended(found.at(attempt.time())), Caller.SERVICE)
                    .after(
                            found.revision() == null
                                    ? List.of()
                                    : attempt.between(
                                                    change.proposal().base(),
                                                    change.proposal().revision())
                                            .alongside());
        }
        TransactionPlan<Revision> landing = Landing.reviewed(
                attempt, snapshot.objects().commit(change.proposal().revision()));
        return close(snapshot, change, ChangeState.LANDED, caller, null, landing.result())
                .after(landing.changes());
    }

    TransactionPlan<ChangeRecord> close(
            Snapshot snapshot,
            ChangeRecord change,
            ChangeState state,
            Caller caller,
            @Nullable String comment,
            @Nullable Revision revision) {
        return record(
                snapshot,
                change.ended(new ChangeRecord.Ending(state, caller.person(), comment, revision, null, clock.instant())),
                caller);
    }

    private static TransactionPlan<ChangeRecord> record(Snapshot snapshot, ChangeRecord ended, Caller caller) {
        ChangeRecord.Ending ending = requireNonNull(ended.ending());
        BranchChange record =
                new ChangeLog(snapshot).write(ended, null, caller, ending.time(), "Mark as " + ending.state() + ":");
        return new TransactionPlan<>(
                ended, List.of(record, snapshot.refs().move(ended.proposal().ref(), null)));
    }

    /** Ends a Change whose place a newer one for the same App has taken. */
    TransactionPlan<ChangeRecord> overtake(Snapshot snapshot, ChangeRecord change, int successor, Caller caller) {
        String comment = "Change " + successor + " is a newer one for the same App.";
        return record(
                snapshot,
                change.ended(new ChangeRecord.Ending(
                        ChangeState.WITHDRAWN,
                        caller.person(),
                        comment,
                        null,
                        Integer.toString(successor),
                        clock.instant())),
                caller);
    }
}
