package io.stackgate.change;

import io.stackgate.git.Commit;
import io.stackgate.project.Snapshot;
import java.time.Instant;

/** Knows when a commit reached a desired branch, which for a reviewed one may be long after it was made. */
public interface LandingTimes {
    Instant of(Snapshot snapshot, Commit commit);
}
