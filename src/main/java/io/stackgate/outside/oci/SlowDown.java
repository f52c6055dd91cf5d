package io.stackgate.outside.oci;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Problem;
import java.util.List;

/** The members of the refusal when a registry has answered 429: how long it wants to be left alone. */
public record SlowDown(long retryAfterSeconds) implements Problem.Members {
    private static final long UNLESS_IT_SAYS = 60;
    private static final long LONGEST = 6 * 3600;

    static Problem refusal(String repository, String retryAfter) {
        long seconds = retryAfter.matches("\\d{1,9}") ? Math.min(LONGEST, Long.parseLong(retryAfter)) : UNLESS_IT_SAYS;
        String detail =
                "The registry of %s limits how often it is asked. Try again in %d s, or give the project credentials for it."
                        .formatted(repository, seconds);
        return new Problem(ErrorCode.REMOTE_FAILED, detail, List.of(Fault.of(detail)), new SlowDown(seconds));
    }
}
