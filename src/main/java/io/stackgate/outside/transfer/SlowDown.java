package io.stackgate.outside.transfer;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Problem;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import java.text.ParsePosition;
import java.time.temporal.TemporalAccessor;

/** The members of the refusal when a server has answered 429: how long it wants to be left alone. */
public record SlowDown(long retryAfterSeconds) implements Problem.Members {
    private static final long UNLESS_IT_SAYS = 60;
    private static final long LONGEST = 6 * 3600;

    /** From the header Retry-After, which is a number of seconds or a date. */
    public static SlowDown of(@Nullable String retryAfter) {
        long seconds = UNLESS_IT_SAYS;
        if (retryAfter != null && retryAfter.matches("\\d{1,9}")) {
            seconds = Long.parseLong(retryAfter);
        } else if (retryAfter != null) {
            seconds = Optional.ofNullable(DateTimeFormatter.RFC_1123_DATE_TIME.toFormat().parseObject(retryAfter, new ParsePosition(0)))
                    .map(date -> Duration.between(Instant.now(), Instant.from((TemporalAccessor) date)).toSeconds()).orElse(seconds);
        }
        return new SlowDown(Math.max(1, Math.min(LONGEST, seconds)));
    }

    /** {@code who} starts the sentence, and {@code more} may add a cure. */
    public Problem refusal(ErrorCode code, String who, String more) {
        String detail = "%s limits how often it is asked. Try again in %d s%s.".formatted(who, retryAfterSeconds, more);
        return new Problem(code, detail, List.of(Fault.of(detail)), this);
    }
}
