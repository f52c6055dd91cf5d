package io.stackgate.review;

import io.stackgate.composition.Finding;
import io.stackgate.project.Closure;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An open Change, judged against the environment as it is now.
 *
 * @param permitted whether it has its approvals, and no freeze or stop is in its way
 * @param waiver the override that it needs in order to land now
 * @param blockedBy every condition that is not met, in words
 * @param findings what certification would newly find if it landed now
 */
record Assessment(
        ChangeRecord change,
        Standing standing,
        boolean permitted,
        Closure.@Nullable Waiver waiver,
        List<String> blockedBy,
        List<Finding> findings) {

    /** How {@code blockedBy} puts a finding that the Policy refuses. */
    static String refusing(Finding finding) {
        return finding.fault().about("The Policy refuses a new finding").toString();
    }

    ChangeState state() {
        return standing instanceof Standing.Stale ? ChangeState.STALE : ChangeState.OPEN;
    }

    /** Whether its record is behind: it has arrived, or nothing stands in its way any more. */
    boolean isDue() {
        return standing instanceof Standing.Arrived || blockedBy.isEmpty();
    }
}
