package io.stackgate.workflow.write;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import java.util.List;
import java.util.Optional;

/**
 * What one rule has against a write.
 *
 * @param refusal the answer to a write that cannot wait
 * @param reasons the same in sentences, for a Change that waits and for a dry run
 */
public record Objection(Problem refusal, List<String> reasons) {
    public static Objection of(Problem refusal) {
        return new Objection(refusal, List.of(refusal.detail()));
    }

    public static Objection of(ErrorCode code, String reason) {
        return of(new Problem(code, reason));
    }

    /** The objection of a check that refuses by throwing. */
    public static Optional<Objection> from(Runnable check) {
        try {
            check.run();
            return Optional.empty();
        } catch (Problem refusal) {
            if (refusal.code().isTransient()) {
                throw refusal;
            }
            return Optional.of(of(refusal));
        }
    }

    /** Whether it is about the moment and not the content: a freeze, a stop or a hold. */
    public boolean isAboutTheMoment() {
        return refusal.code() == ErrorCode.FROZEN;
    }

    /** Whether it is that a Change lacks approvals. */
    public boolean asksForApproval() {
        return refusal.code() == ErrorCode.FORBIDDEN;
    }
}
