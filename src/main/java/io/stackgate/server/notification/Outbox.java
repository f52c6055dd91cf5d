package io.stackgate.server.notification;

import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.problem.Wording;
import io.stackgate.outside.transfer.BoundedHttpExchange;
import java.io.IOException;
import java.io.OutputStream;
import java.net.http.HttpResponse;
import java.time.Clock;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/**
 * What one receiver has yet to get. It has a thread of its own, so a slow receiver delays no other. First attempts go
 * out in order, and a notification that waits for its retry holds none back.
 */
final class Outbox {
    static final int CAPACITY = 1000;
    private static final Logger LOG = LoggerFactory.getLogger(Outbox.class);
    private static final Duration TIMEOUT = Duration.ofSeconds(15);
    private static final Duration LONGEST_RETRY_AFTER = Duration.ofHours(1);
    private static final int LONGEST_REPLY = 1 << 16;
    private static final int GONE = 410;

    /** Why an attempt failed, and how long the receiver asks to be left alone. */
    private record Failure(String why, boolean isFinal, Duration retryAfter) {}

    private final Receiver receiver;
    private final NotificationBodies bodies;
    private final Clock clock;
    private final Consumer<NotificationAttempted> listener;
    private final Semaphore room = new Semaphore(CAPACITY);
    private final ScheduledThreadPoolExecutor sender =
            new ScheduledThreadPoolExecutor(1, new CustomizableThreadFactory("outbox-"));

    Outbox(Receiver receiver, NotificationBodies bodies, Clock clock, Consumer<NotificationAttempted> listener) {
        this.receiver = receiver;
        this.bodies = bodies;
        this.clock = clock;
        this.listener = listener;
        sender.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    }

    /** Returns at once. */
    void offer(Notification notification) {
        if (!receiver.wants(notification)) {
            return;
        }
        if (room.tryAcquire()) {
            schedule(notification, 0, Duration.ZERO);
        } else {
            lose(notification, CAPACITY + " others are waiting");
        }
    }

    /** Sends what is due, for as long as the deadline of {@link System#nanoTime} allows. */
    void close(long deadline) throws InterruptedException {
        sender.shutdown();
        sender.awaitTermination(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
        int waiting = CAPACITY - room.availablePermits();
        sender.shutdownNow();
        if (waiting > 0) {
            LOG.warn("Stopping with {} not delivered to {}.", Wording.count(waiting, "notification"), receiver);
        }
    }

    private void schedule(Notification notification, int failures, Duration delay) {
        try {
            Future<?> unused =
                    sender.schedule(() -> attempt(notification, failures), delay.toMillis(), TimeUnit.MILLISECONDS);
        } catch (RejectedExecutionException stopping) {
            room.release();
            lose(notification, "the service is stopping");
        }
    }

    private void attempt(Notification notification, int failures) {
        Failure failure = send(notification).orElse(null);
        List<Duration> delays = receiver.settings().retryDelays();
        if (failure == null) {
            room.release();
            report(NotificationAttempted.Result.DELIVERED);
        } else if (failure.isFinal() || failures == delays.size()) {
            room.release();
            lose(notification, failure.why());
        } else {
            Duration delay = Collections.max(List.of(delays.get(failures), failure.retryAfter()));
            LOG.info(
                    "Sending {} to {} failed, and is tried again in {} s: {}.",
                    notification.type(),
                    receiver,
                    delay.toSeconds(),
                    failure.why());
            report(NotificationAttempted.Result.RETRIED);
            // Spread out, so that what failed together does not come back together.
            long jitter = ThreadLocalRandom.current().nextLong(delay.toMillis() / 5 + 1);
            schedule(notification, failures + 1, delay.plusMillis(jitter));
        }
    }

    /** Nothing of the reply but its status is told, nor an exception's text: either may repeat the URL. */
    private Optional<Failure> send(Notification notification) {
        try {
            NotificationBodies.Body body =
                    bodies.of(notification, receiver.settings().format());
            HttpResponse<?> reply = BoundedHttpExchange.send(
                    receiver.request(notification.id(), body, clock.instant()),
                    status -> OutputStream.nullOutputStream(),
                    LONGEST_REPLY,
                    TIMEOUT);
            int status = reply.statusCode();
            String why = "it answered " + status + (status / 100 == 3 ? ", and redirects are not followed" : "");
            return status / 100 == 2
                    ? Optional.empty()
                    : Optional.of(new Failure(why, status == GONE, retryAfter(reply)));
        } catch (IOException | RuntimeException e) {
            String kind = requireNonNullElse(e.getCause(), e).getClass().getSimpleName();
            return Optional.of(new Failure("it gave no answer (" + kind + ")", false, Duration.ZERO));
        }
    }

    private static Duration retryAfter(HttpResponse<?> reply) {
        return reply.headers()
                .firstValue("Retry-After")
                .filter(seconds -> seconds.matches("[0-9]{1,9}"))
                .map(seconds -> Duration.ofSeconds(Math.min(Long.parseLong(seconds), LONGEST_RETRY_AFTER.toSeconds())))
                .orElse(Duration.ZERO);
    }

    private void lose(Notification notification, String why) {
        LOG.warn("{} of {} is not delivered to {}: {}.", notification.type(), notification.subject(), receiver, why);
        report(NotificationAttempted.Result.LOST);
    }

    private void report(NotificationAttempted.Result result) {
        listener.accept(new NotificationAttempted(receiver.project(), receiver.name(), result));
    }
}
