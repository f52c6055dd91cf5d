package io.stackgate.benchmark;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/** The durations of one kind of work, and the line that reports them. */
final class Timings {
    private final String work;
    private final List<Double> millis = Collections.synchronizedList(new ArrayList<>());

    Timings(String work) {
        this.work = work;
    }

    /** Times and reports what can be done only once, and returns its milliseconds. */
    static double once(String work, Supplier<?> step) {
        Timings timings = new Timings(work);
        timings.time(step);
        return timings.report(0);
    }

    /** Reports what follows from the figures above it. */
    static void note(String format, Object... values) {
        System.out.println("    " + String.format(Locale.ROOT, format, values));
    }

    <T> T time(Supplier<T> step) {
        long start = System.nanoTime();
        T result = step.get();
        millis.add((System.nanoTime() - start) / 1e6);
        return result;
    }

    /** Prints the figures, leaving out the first runs, during which the JVM warms up. Returns the median. */
    double report(int warmUp) {
        List<Double> sorted = millis.stream().skip(warmUp).sorted().toList();
        double median = sorted.get(sorted.size() / 2);
        System.out.printf(
                Locale.ROOT,
                "%-62s median %8.1f ms   p99 %8.1f ms   max %8.1f ms   n=%d%n",
                work,
                median,
                sorted.get((int) Math.ceil(sorted.size() * 0.99) - 1),
                sorted.get(sorted.size() - 1),
                sorted.size());
        return median;
    }
}
