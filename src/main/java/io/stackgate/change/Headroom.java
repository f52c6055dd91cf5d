package io.stackgate.change;

import io.stackgate.document.Limits;
import io.stackgate.problem.ErrorCode;
import io.stackgate.problem.Problem;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * Lets large submissions take turns. Reading and projecting one takes many times its size, also when a request only names
 * its files, so as many run at once as the heap can hold. Text of nothing but small mappings takes up to twice its
 * estimate, so a quarter of the heap is handed out.
 */
final class Headroom {
    private static final int SMALL = 16 << 10;
    private static final int PATIENCE_SECONDS = 30;
    private static final int ALL = (int) (Runtime.getRuntime().maxMemory() >> 20) / 4;
    private static final Semaphore MEBIBYTES = new Semaphore(ALL, true);

    private Headroom() {}

    static <T> T during(long inputBytes, Supplier<T> work) {
        if (inputBytes <= SMALL) {
            return work.get();
        }
        int needed = (int) Math.min(ALL, Limits.memoryFor(inputBytes) >> 20);
        acquire(needed);
        try {
            return work.get();
        } finally {
            MEBIBYTES.release(needed);
        }
    }

    private static void acquire(int needed) {
        try {
            if (MEBIBYTES.tryAcquire(needed, PATIENCE_SECONDS, TimeUnit.SECONDS)) {
                return;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        throw new Problem(
                ErrorCode.BUSY, "Other large submissions are being worked on. Nothing was written; try again shortly.");
    }
}
