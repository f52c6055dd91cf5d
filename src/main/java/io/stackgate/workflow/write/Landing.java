package io.stackgate.workflow.write;

import io.stackgate.base.tree.Revision;
import io.stackgate.model.state.DesiredState;
import io.stackgate.outside.git.Commit;
import io.stackgate.outside.git.CommitMessage;
import io.stackgate.outside.git.TransactionPlan;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.WriteBlackout;
import io.stackgate.workflow.write.integrity.KeptSources;
import io.stackgate.workflow.write.proof.Trailers;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The one place where a write that every rule admits becomes changes of branches. */
public final class Landing {
    private Landing() {}

    /** Commits the result on the desired branch's head. */
    static TransactionPlan<Revision> direct(LandingAttempt attempt, Commit.Author author, CommitMessage message) {
        return land(attempt, author, message, null);
    }

    /** Lands the reviewed commit itself if it can be the new head, and else the same change in a new commit. */
    public static TransactionPlan<Revision> reviewed(LandingAttempt attempt, Commit candidate) {
        boolean fits = candidate.firstParent().equals(attempt.base().desiredRevision());
        return land(
                attempt,
                candidate.author(),
                candidate.message().with(Trailers.REVIEWED_AS, candidate.revision()),
                fits ? candidate.revision() : null);
    }

    private static TransactionPlan<Revision> land(
            LandingAttempt attempt, Commit.Author author, CommitMessage message, @Nullable Revision ready) {
        EnvironmentState base = attempt.base();
        DesiredState result = attempt.result().orElseThrow();
        WriteBlackout.Waiver used = attempt.closure().isOpen() ? null : attempt.waiver();
        Revision revision = ready != null && used == null
                ? ready
                : base.snapshot()
                        .objects()
                        .write(
                                result.tree(),
                                base.desiredRevision().stream().toList(),
                                author,
                                attempt.time(),
                                Trailers.noting(used, message));
        return new TransactionPlan<>(
                        revision,
                        List.of(base.snapshot().refs().move(base.environment().desiredRef(), revision)))
                .after(KeptSources.forState(base, result, attempt.time()))
                .after(attempt.alongside());
    }
}
