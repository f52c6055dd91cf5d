package io.stackgate.outside.process;

import java.time.Instant;

/** A time that only ever moves on as real time passes, whatever is done to the machine's clock. It is for waiting and for ages. */
@FunctionalInterface
public interface SteadyClock {
    Instant now();

    static SteadyClock startingAt(Instant start) {
        long origin = System.nanoTime();
        return () -> start.plusNanos(System.nanoTime() - origin);
    }
}
