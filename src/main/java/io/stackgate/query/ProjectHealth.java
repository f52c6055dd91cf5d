package io.stackgate.query;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Whether this instance can use a project.
 *
 * @param mirrorAgeSeconds since the remote was last read; 0 for a hosted project, and null if it never was
 * @param problems what is wrong, each with what to do
 * @param damaged the branches among them that an admin can accept as they are
 */
public record ProjectHealth(
        Status status, @Nullable Long mirrorAgeSeconds, List<String> problems, List<DamagedBranch> damaged) {
    /** From best to worst. */
    public enum Status {
        UP,
        /** Its remote has not been asked yet. */
        UNKNOWN,
        /** It can be read, but its remote is in trouble, a branch is damaged or an environment has a fault. */
        DEGRADED,
        /** Nothing of it can be read. */
        UNAVAILABLE
    }

    /** {@code revision} is its head now, or forty zeros if it does not exist. */
    public record DamagedBranch(String branch, String revision, String cause) {}
}
