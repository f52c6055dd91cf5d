package io.stackgate.review;

import java.util.List;

/**
 * An open Change, judged against the environment as it is now.
 *
 * @param blockedBy every condition that is not met, in words
 */
record Assessment(ChangeRecord change, Standing standing, boolean quorumMet, List<String> blockedBy) {

    ChangeState state() {
        return standing instanceof Standing.Stale ? ChangeState.STALE : ChangeState.OPEN;
    }

    /** Whether its record is behind: it has arrived, or nothing stands in its way any more. */
    boolean isDue() {
        return standing instanceof Standing.Arrived || blockedBy.isEmpty();
    }
}
