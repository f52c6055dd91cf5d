package io.stackgate.project;

import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import java.time.Duration;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/** Follows up on events in their order, on a thread of its own, so that a write neither waits for that nor fails by it. */
public final class EventQueue {
    private static final Logger LOG = LoggerFactory.getLogger(EventQueue.class);
    private static final int CAPACITY = 1000;

    private final String job;
    private final ThreadPoolExecutor worker;

    /** The job, such as "notifications", names the thread and stands in the log. */
    public EventQueue(String job) {
        this.job = job;
        worker = new ThreadPoolExecutor(
                0,
                1,
                1,
                TimeUnit.MINUTES,
                new LinkedBlockingQueue<>(CAPACITY),
                new CustomizableThreadFactory(job + "-"),
                (work, pool) -> {
                    if (!pool.isShutdown()) {
                        LOG.warn("An event is left out of the {}, since {} others are waiting.", job, CAPACITY);
                    }
                });
    }

    public void add(Project project, Runnable work) {
        worker.execute(() -> {
            try {
                work.run();
            } catch (Problem problem) {
                LOG.warn(
                        "An event of {} is left out of the {}: {}",
                        project.name(),
                        job,
                        Wording.oneLine(problem.detail()));
            } catch (RuntimeException e) {
                LOG.error("An event of {} is left out of the {}", project.name(), job, e);
            }
        });
    }

    /** Finishes what is waiting, if the time suffices. */
    public void close(Duration patience) throws InterruptedException {
        worker.shutdown();
        if (!worker.awaitTermination(patience.toMillis(), TimeUnit.MILLISECONDS)) {
            worker.getQueue().clear();
        }
    }
}
