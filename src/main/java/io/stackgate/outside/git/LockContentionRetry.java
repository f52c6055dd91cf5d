package io.stackgate.outside.git;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** A write that is refused with no branch moved may have met a lock that another writer holds for a moment. */
public final class LockContentionRetry {
    private static final int ATTEMPTS = 5;
    private static final Duration FIRST_PAUSE = Duration.ofMillis(10);

    public interface Attempt {
        /** Returns why the branches have stayed where they were, or nothing once they have taken the write. */
        List<String> make() throws LostRace;
    }

    private LockContentionRetry() {}

    /** Repeats a refused attempt after longer and longer pauses, and returns the complaints about the last. */
    public static List<String> waitOut(Attempt attempt) throws LostRace {
        List<String> complaints = attempt.make();
        for (int made = 1; made < ATTEMPTS && !complaints.isEmpty(); made++) {
            LockSupport.parkNanos(FIRST_PAUSE.toNanos() << (made - 1));
            complaints = attempt.make();
        }
        return complaints;
    }
}
