package io.stackgate.workflow.write;

import io.stackgate.base.tree.Revision;
import io.stackgate.model.state.DesiredState;
import io.stackgate.outside.git.Commit;
import io.stackgate.outside.git.Message;
import io.stackgate.outside.git.Plan;
import io.stackgate.project.Closure;
import io.stackgate.project.EnvironmentState;
import io.stackgate.workflow.write.integrity.Pins;
import io.stackgate.workflow.write.proof.Trailers;
import org.jspecify.annotations.Nullable;

/** The one place where a write that every rule admits becomes changes of branches. */
public final class Landing {
    private Landing() {}

    /** Commits the result on the desired branch's head. */
    static Plan<Revision> direct(LandingAttempt attempt, Commit.Author author, Message message) {
        return land(attempt, author, message, null);
    }

    /** Lands the reviewed commit itself if it can be the new head, and else the same change in a new commit. */
    public static Plan<Revision> reviewed(LandingAttempt attempt, Commit candidate) {
        boolean fits = candidate.firstParent().equals(attempt.base().desiredRevision());
        return land(
                attempt,
                candidate.author(),
                candidate.message().with(Trailers.REVIEWED_AS, candidate.revision()),
                fits ? candidate.revision() : null);
    }

    private static Plan<Revision> land(
            LandingAttempt attempt, Commit.Author author, Message message, @Nullable Revision ready) {
        EnvironmentState base = attempt.base();
        DesiredState result = attempt.result().orElseThrow();
        Closure.Waiver used = attempt.closure().isOpen() ? null : attempt.waiver();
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
        return new Plan<>(revision, new Pins(base, result).advanceTo(revision))
                .after(attempt.operation().alongside(attempt));
    }
}
