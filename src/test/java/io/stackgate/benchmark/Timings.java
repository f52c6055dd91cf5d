package io.stackgate.benchmark;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/** The durations of one kind of work, and the line that reports them. */
final class Timings {
    private final String work;
    private final List<Double> millis = new ArrayList<>();

    Timings(String work) {
        this.work = work;
    }

    <T> T time(Supplier<T> step) {
        long start = System.nanoTime();
        T result = step.get();
        millis.add((System.nanoTime() - start) / 1e6);
        return result;
    }

    /** Prints the figures, leaving out the first runs, during which the JVM warms up. */
    void report(int warmUp) {
        List<Double> sorted = millis.stream().skip(warmUp).sorted().toList();
        double p99 = sorted.get((int) Math.ceil(sorted.size() * 0.99) - 1);
        System.out.printf(
                Locale.ROOT,
                "%-58s median %8.1f ms   p99 %8.1f ms   n=%d%n",
                work,
                sorted.get(sorted.size() / 2),
                p99,
                sorted.size());
    }
}
