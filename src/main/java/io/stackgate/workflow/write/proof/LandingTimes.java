package io.stackgate.workflow.write.proof;

import io.stackgate.outside.git.Commit;
import io.stackgate.project.Snapshot;
import java.time.Instant;

/** Knows when a commit reached a desired branch, which for a reviewed one may be long after it was made. */
public interface LandingTimes {
    Instant of(Snapshot snapshot, Commit commit);
}
