package io.stackgate.outside.transfer;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Problem;
import java.text.ParsePosition;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The members of the refusal when a server has answered 429: how long it wants to be left alone. */
public record SlowDown(long retryAfterSeconds) implements Problem.Members {
    private static final long UNLESS_IT_SAYS = 60;
    private static final long LONGEST = 6 * 3600;

    /** From the header Retry-After, if that is a number of seconds. */
    public static SlowDown of(@Nullable String retryAfter) {
        return of(retryAfter, null);
    }

    /** Retry-After may also be a time, which counts from the reply's own Date. */
    public static SlowDown of(@Nullable String retryAfter, @Nullable String date) {
        long seconds = retryAfter != null && retryAfter.matches("\\d{1,9}")
                ? Long.parseLong(retryAfter)
                : timeOf(date)
                        .flatMap(now -> timeOf(retryAfter)
                                .map(until -> Duration.between(now, until).toSeconds()))
                        .orElse(UNLESS_IT_SAYS);
        return new SlowDown(Math.max(1, Math.min(LONGEST, seconds)));
    }

    private static Optional<Instant> timeOf(@Nullable String header) {
        return Optional.ofNullable(header)
                .map(text -> DateTimeFormatter.RFC_1123_DATE_TIME.toFormat().parseObject(text, new ParsePosition(0)))
                .map(time -> Instant.from((TemporalAccessor) time));
    }

    /** {@code who} starts the sentence, and {@code more} may add a cure. */
    public Problem refusal(ErrorCode code, String who, String more) {
        String detail = "%s limits how often it is asked. Try again in %d s%s.".formatted(who, retryAfterSeconds, more);
        return new Problem(code, detail, List.of(Fault.of(detail)), this);
    }
}
