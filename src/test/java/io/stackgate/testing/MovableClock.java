package io.stackgate.testing;

import io.stackgate.outside.process.SteadyClock;
import java.time.Clock;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.TemporalAdjusters;

/** The real time, or as far ahead of it as a test has moved it. */
public final class MovableClock extends Clock implements SteadyClock {
    private final SteadyClock steady = SteadyClock.startingAt(Instant.now());
    private volatile Duration jumped = Duration.ZERO;
    private volatile Duration ahead = Duration.ZERO;

    public void advance(Duration time) {
        ahead = ahead.plus(time);
    }

    /** Moves on to the next time that the day begins, in UTC. */
    public void advanceTo(DayOfWeek day) {
        Instant now = instant();
        advance(Duration.between(
                now,
                LocalDate.ofInstant(now, ZoneOffset.UTC)
                        .with(TemporalAdjusters.next(day))
                        .atStartOfDay(ZoneOffset.UTC)
                        .toInstant()));
    }

    /** Sets the machine's clock wrong, while no time passes. */
    public void jump(Duration by) {
        jumped = jumped.plus(by);
    }

    @Override
    public Instant now() {
        return steady.now().plus(ahead);
    }

    public void reset() {
        jumped = Duration.ZERO;
        ahead = Duration.ZERO;
    }

    @Override
    public Instant instant() {
        return Instant.now().plus(ahead).plus(jumped);
    }

    @Override
    public ZoneId getZone() {
        return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
        return Clock.offset(Clock.system(zone), ahead);
    }
}
