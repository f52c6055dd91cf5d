package io.stackgate.workflow.review;

import io.stackgate.model.composition.Finding;
import io.stackgate.workflow.write.LandingAttempt;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An open Change, judged against the environment as it is now.
 *
 * @param attempt its landing, as the rules were asked about it; null if its environment cannot be used
 * @param ending how it has ended although its record does not say so yet: it has arrived, or has been overtaken
 * @param approvals those that count
 * @param blockedBy every condition that is not met, in words
 * @param findings what certification would newly find if it landed now
 */
record Assessment(
        ChangeRecord change,
        CandidateStatus standing,
        @Nullable LandingAttempt attempt,
        ChangeRecord.@Nullable Ending ending,
        List<ChangeRecord.Review> approvals,
        List<String> blockedBy,
        List<String> warnings,
        List<Finding> findings) {

    static Assessment ofClosed(ChangeRecord change) {
        return new Assessment(
                change,
                new CandidateStatus.Stale("It has ended."),
                null,
                change.ending(),
                change.approvals(),
                List.of(),
                List.of(),
                List.of());
    }

    ChangeState state() {
        return ending != null
                ? ending.state()
                : standing instanceof CandidateStatus.Stale ? ChangeState.STALE : ChangeState.OPEN;
    }

    /** Whether its record is behind: it has ended, or nothing stands in its way any more. */
    boolean isDue() {
        return change.ending() == null && (ending != null || blockedBy.isEmpty());
    }

    Assessment heldUpBy(String cause) {
        return new Assessment(change, standing, attempt, ending, approvals, List.of(cause), warnings, findings);
    }
}
