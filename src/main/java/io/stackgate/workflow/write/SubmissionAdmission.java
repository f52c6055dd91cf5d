package io.stackgate.workflow.write;

import io.stackgate.base.document.Limits;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * Lets large submissions take turns. Reading and projecting one takes many times its size, also when a request only names
 * its files, so as many run at once as the heap can hold. Text of nothing but small mappings takes up to twice its
 * estimate, so a quarter of the heap is handed out.
 */
final class SubmissionAdmission {
    private static final int SMALL = 16 << 10;
    /** There is one heap, however many projects or services use it. */
    static final SubmissionAdmission OF_THE_HEAP =
            new SubmissionAdmission((int) (Runtime.getRuntime().maxMemory() >> 20) / 4, Duration.ofSeconds(30));

    private final int all;
    private final Semaphore mebibytes;
    private final Duration patience;

    SubmissionAdmission(int mebibytes, Duration patience) {
        this.all = mebibytes;
        this.mebibytes = new Semaphore(mebibytes, true);
        this.patience = patience;
    }

    <T> T during(long inputBytes, Supplier<T> work) {
        if (inputBytes <= SMALL) {
            return work.get();
        }
        int needed = (int) Math.min(all, Limits.memoryFor(inputBytes) >> 20);
        acquire(needed);
        try {
            return work.get();
        } finally {
            mebibytes.release(needed);
        }
    }

    private void acquire(int needed) {
        try {
            if (mebibytes.tryAcquire(needed, patience.toMillis(), TimeUnit.MILLISECONDS)) {
                return;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        throw new Problem(
                ErrorCode.BUSY, "Other large submissions are being worked on. Nothing was written; try again shortly.");
    }
}
