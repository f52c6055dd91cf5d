package io.stackgate.outside.git;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The one place where branches are moved and a lost race is retried. Transactions of one lane run in order, each on the
 * result of the one before, and those that have queued up meanwhile are published together in one push.
 */
public final class Transactions {

    private static final int ATTEMPTS = 30;
    private static final int BATCH = 64;
    private static final int QUEUED = 128;
    private static final int LONGEST_PAUSE_MILLIS = 400;

    /** How long a transaction of several lanes waits for one of them while it holds others. */
    private static final Duration TURN = Duration.ofSeconds(2);

    private final AuthoritativeRepository authority;
    private final Consumer<Duration> pause;
    private final BiConsumer<Refs, Refs> published;
    private final Map<String, Lane> lanes = new ConcurrentHashMap<>();

    private static final class Lane {
        final BlockingQueue<Job<?>> queue = new LinkedBlockingQueue<>();
        final ReentrantLock leading = new ReentrantLock(true);

        /** A lane that nobody uses is dropped, since a request may name any. */
        int users;
    }

    private static final class Job<T> {
        final Function<Refs, TransactionPlan<T>> work;
        Supplier<T> outcome = () -> {
            throw new IllegalStateException("The transaction was not run");
        };
        volatile boolean done;

        Job(Function<Refs, TransactionPlan<T>> work) {
            this.work = work;
        }

        List<BranchChange> plan(Refs refs) {
            try {
                TransactionPlan<T> plan = work.apply(refs);
                outcome = plan::result;
                return plan.changes();
            } catch (RuntimeException e) {
                fail(e);
                return List.of();
            }
        }

        void fail(RuntimeException failure) {
            outcome = () -> {
                throw failure;
            };
        }
    }

    /** {@code pause} waits for the given time before a retry. {@code published} hears of the refs before and after each push, and must not fail. */
    public Transactions(AuthoritativeRepository authority, Consumer<Duration> pause, BiConsumer<Refs, Refs> published) {
        this.published = published;
        this.authority = authority;
        this.pause = pause;
    }

    /**
     * Works a plan out on the latest refs and publishes it. The work may be done more than once, and on another thread,
     * so it must have no effect beyond writing objects.
     */
    public <T> T run(String lane, Function<Refs, TransactionPlan<T>> work) {
        Lane own = enter(lane);
        try {
            return run(own, work);
        } finally {
            leave(lane);
        }
    }

    /** The same for work that takes its turn in each of several lanes, and holds them all while it runs. */
    public <T> T runInAll(Collection<String> names, Function<Refs, TransactionPlan<T>> work) {
        List<Lane> entered = new ArrayList<>();
        List<String> ordered = List.copyOf(new TreeSet<>(names));
        try {
            ordered.forEach(name -> entered.add(enter(name)));
            lockAll(entered);
            try {
                Job<T> job = new Job<>(work);
                runBatch(List.of(job));
                return job.outcome.get();
            } finally {
                entered.forEach(lane -> lane.leading.unlock());
            }
        } finally {
            ordered.subList(0, entered.size()).forEach(this::leave);
        }
    }

    /** It waits for a lane that is stuck without holding any other, so that one environment's trouble does not spread. */
    private static void lockAll(List<Lane> wanted) {
        List<Lane> held = new ArrayList<>();
        for (int next = 0; next < wanted.size(); next++) {
            Lane lane = wanted.get(next);
            if (!held.contains(lane)) {
                if (!tryLock(lane)) {
                    held.forEach(other -> other.leading.unlock());
                    held.clear();
                    lane.leading.lock();
                    next = -1;
                }
                held.add(lane);
            }
        }
    }

    private static boolean tryLock(Lane lane) {
        try {
            return lane.leading.tryLock(TURN.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return lane.leading.tryLock();
        }
    }

    private Lane enter(String name) {
        return lanes.compute(name, (unused, known) -> {
            Lane lane = known == null ? new Lane() : known;
            if (lane.users > QUEUED) {
                throw new Problem(
                        ErrorCode.BUSY,
                        "More than " + QUEUED + " writes are waiting for " + Wording.quote(name)
                                + ". Nothing was written; try again shortly.");
            }
            lane.users++;
            return lane;
        });
    }

    private void leave(String name) {
        lanes.computeIfPresent(name, (unused, lane) -> --lane.users == 0 ? null : lane);
    }

    private <T> T run(Lane own, Function<Refs, TransactionPlan<T>> work) {
        Job<T> job = new Job<>(work);
        own.queue.add(job);
        own.leading.lock();
        try {
            while (!job.done) {
                List<Job<?>> batch = new ArrayList<>();
                own.queue.drainTo(batch, BATCH);
                runBatch(batch);
            }
        } finally {
            own.leading.unlock();
        }
        return job.outcome.get();
    }

    private void runBatch(List<Job<?>> batch) {
        try {
            Refs start = authority.beforeAWrite();
            for (int attempt = 1; !publish(batch, start); attempt++) {
                if (attempt == ATTEMPTS) {
                    throw new Problem(
                            ErrorCode.BUSY,
                            "Others moved the branch first " + ATTEMPTS
                                    + " times in a row. Nothing was written; try again.");
                }
                start = beforeRetry(attempt);
            }
        } catch (RuntimeException e) {
            batch.forEach(job -> job.fail(e));
        } catch (Error e) {
            // The jobs that were planned already must not report a success that was never published.
            batch.forEach(job -> job.fail(new IllegalStateException(e)));
        } finally {
            batch.forEach(job -> job.done = true);
        }
    }

    /**
     * Learning of a lost race has just read the refs. Going on from those at once has the best chance against a pusher
     * that never waits, and a pause every other time lets replicas that lose to each other fall out of step.
     */
    private Refs beforeRetry(int attempt) {
        if (attempt % 2 == 1) {
            return authority.known();
        }
        pause.accept(
                Duration.ofMillis(ThreadLocalRandom.current().nextLong(Math.min(LONGEST_PAUSE_MILLIS, 5L << attempt))));
        return authority.beforeAWrite();
    }

    private boolean publish(List<Job<?>> batch, Refs start) {
        Refs refs = start;
        Set<String> moved = new LinkedHashSet<>();
        List<BranchChange> steps = new ArrayList<>();
        boolean inSteps = false;
        for (Job<?> job : batch) {
            List<BranchChange> changes = job.plan(refs).stream()
                    .filter(change -> !Objects.equals(change.from(), change.to()))
                    .toList();
            steps.addAll(changes);
            inSteps |= changes.stream().map(BranchChange::branch).distinct().count() < changes.size();
            refs = refs.with(changes);
            // A branch goes out at its last place, so that all it relies on has gone before it.
            changes.stream().map(BranchChange::branch).forEach(branch -> {
                moved.remove(branch);
                moved.add(branch);
            });
        }
        Refs end = refs;
        List<BranchChange> net = moved.stream()
                .map(branch -> start.move(branch, end.branch(branch).orElse(null)))
                .filter(change -> !Objects.equals(change.from(), change.to()))
                .toList();
        if (net.isEmpty()) {
            return true;
        }
        authority.objects().save();
        try {
            // Where a plan moves a branch twice, something between the two relies on the first.
            authority.publish(net, inSteps ? steps : net);
        } catch (LostRace lost) {
            return false;
        }
        published.accept(start, end);
        return true;
    }
}
