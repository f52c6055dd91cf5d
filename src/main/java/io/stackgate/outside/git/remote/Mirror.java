package io.stackgate.outside.git.remote;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.outside.git.AuthoritativeRepository;
import io.stackgate.outside.git.BranchChange;
import io.stackgate.outside.git.LostRace;
import io.stackgate.outside.git.MirrorFreshness;
import io.stackgate.outside.git.RefObserver;
import io.stackgate.outside.git.Refs;
import io.stackgate.outside.git.SigningKey;
import io.stackgate.outside.process.DaemonThreads;
import io.stackgate.outside.process.SteadyClock;
import io.stackgate.outside.transfer.SlowDown;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A copy of a remote repository. The remote is the authority, and the copy only ever follows it. */
public final class Mirror extends AuthoritativeRepository {
    private static final Logger LOG = LoggerFactory.getLogger(Mirror.class);

    /** How long a read waits for the remote before it is answered from the mirror. */
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    private static final Executor BACKGROUND = DaemonThreads.named("mirror-refresh");

    private final Remote remote;
    private final SteadyClock clock;
    private final Duration maxAge;
    private final SavedRefs saved;
    private final ReentrantLock talking = new ReentrantLock();
    private final AtomicBoolean refreshing = new AtomicBoolean();
    private final AtomicLong fetchesBegun = new AtomicLong();
    private final Pusher pusher;
    private final PushQueue pushes;
    private final Consumer<RemoteExchange> contacts;
    private long lastFetch;
    private boolean everFetched;
    private Instant restingUntil = Instant.MIN;
    private volatile Refs known;
    private volatile boolean slow;
    private volatile @Nullable Problem trouble;
    private volatile Optional<Instant> lastSeen;
    private volatile Instant lastAsked = Instant.MIN;

    /** Reads ask the remote again once what is known of it is older than {@code maxAge}. */
    public Mirror(
            Path folder,
            Remote remote,
            Duration maxAge,
            SteadyClock clock,
            SigningKey key,
            Consumer<RemoteExchange> contacts) {
        super(folder, key);
        this.remote = remote;
        this.maxAge = maxAge;
        this.clock = clock;
        this.contacts = contacts;
        saved = new SavedRefs(repository);
        known = saved.refs();
        lastSeen = saved.time().map(time -> Collections.min(List.of(time, clock.now())));
        pusher = new Pusher(
                remote,
                objects(),
                clock,
                () -> fetch(false),
                changes -> follow(known.with(changes), RefObserver.Mover.THIS_INSTANCE));
        pushes = new PushQueue(pusher, this::known);
    }

    public RemoteUrl url() {
        return remote.url();
    }

    @Override
    public Refs latest() {
        return look(false);
    }

    /** A push begins with a list of the remote's refs, so where nothing has moved, nothing more has to be asked. */
    @Override
    protected Refs beforeAWrite() {
        return look(true);
    }

    @Override
    public boolean deletes(String branch) {
        return pusher.deletes(branch);
    }

    private Refs look(boolean toPush) {
        long begunBefore = fetchesBegun.get();
        awaitTurn();
        try {
            if (lastFetch <= begunBefore) {
                return fetch(toPush);
            }
            // Callers that queue up share one fetch, as long as it began after they came. They share its failure too.
            Problem failure = trouble;
            if (failure != null) {
                throw failure;
            }
            return known;
        } finally {
            talking.unlock();
        }
    }

    @Override
    public Refs recent() {
        if (known.all().isEmpty()) {
            return latest();
        }
        if (!clock.now().isBefore(lastAsked.plus(maxAge))
                && !talking.isLocked()
                && refreshing.compareAndSet(false, true)) {
            // A remote that has just outlasted a reader's patience is not waited for again.
            long patience = slow ? 0 : PATIENCE.toMillis();
            CompletableFuture.runAsync(this::refresh, BACKGROUND)
                    .completeOnTimeout(null, patience, TimeUnit.MILLISECONDS)
                    .join();
        }
        return known;
    }

    @Override
    public Refs known() {
        return known;
    }

    @Override
    public MirrorFreshness freshness() {
        return new MirrorFreshness(
                lastSeen.map(time -> Duration.between(time, clock.now())),
                Optional.ofNullable(trouble).map(Problem::detail));
    }

    @Override
    public void maintain(Instant now) throws IOException {
        super.maintain(now);
        if (trouble == null && !known.all().isEmpty()) {
            remote.maintain(now);
        }
    }

    @Override
    protected void publish(List<BranchChange> changes, List<BranchChange> oneByOne) throws LostRace {
        PushQueue.Entry own = pushes.add(changes, oneByOne);
        talking.lock();
        try {
            while (!own.isDone()) {
                pushes.pushNext(this::timePush);
            }
            own.requireArrived();
        } finally {
            talking.unlock();
        }
    }

    private void timePush(Runnable push) {
        long start = System.nanoTime();
        boolean answered = false;
        try {
            answered = unlessResting(() -> {
                push.run();
                return true;
            });
        } finally {
            contacts.accept(new RemoteExchange(
                    RemoteExchange.Kind.PUSH, Duration.ofNanos(System.nanoTime() - start), answered));
        }
    }

    /** A host that has asked to be left alone gets no request until that time is over. */
    private <T> T unlessResting(Supplier<T> exchange) {
        if (clock.now().isBefore(restingUntil)) {
            throw new SlowDown(Duration.between(clock.now(), restingUntil).toSeconds() + 1)
                    .refusal(ErrorCode.BUSY, "The host of " + url(), "");
        }
        try {
            return exchange.get();
        } catch (Problem problem) {
            if (problem.members() instanceof SlowDown asked && !clock.now().isBefore(restingUntil)) {
                restingUntil = clock.now().plusSeconds(asked.retryAfterSeconds());
            }
            throw problem;
        }
    }

    @Override
    public void close() {
        remote.close();
        super.close();
    }

    /** While the remote is failing, only one caller waits for it, so that it cannot tie up the threads of all projects. */
    private void awaitTurn() {
        Problem failure = trouble;
        if (failure == null) {
            talking.lock();
            return;
        }
        try {
            while (!talking.tryLock(PATIENCE.toMillis(), TimeUnit.MILLISECONDS)) {
                if (trouble != null) {
                    throw failure;
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw failure;
        }
    }

    private void refresh() {
        try {
            latest();
        } catch (Problem unreachable) {
            LOG.debug("A read is answered from the mirror as it is", unreachable);
        } finally {
            refreshing.set(false);
        }
    }

    private Refs fetch(boolean toPush) {
        long number = fetchesBegun.incrementAndGet();
        long start = System.nanoTime();
        Instant asked = clock.now();
        Refs before = known;
        try {
            follow(
                    unlessResting(() -> toPush && everFetched && remote.isUnmoved(objects(), known)
                            ? known
                            : remote.fetch(
                                    objects(),
                                    new HashSet<>(known.all().values()),
                                    refs -> refs.all().keySet())),
                    everFetched ? RefObserver.Mover.OTHERS : RefObserver.Mover.BEFORE_THE_START);
            everFetched = true;
            lastSeen = Optional.of(asked);
            conclude(number, start, null);
            return known;
        } catch (Problem failure) {
            conclude(number, start, failure);
            throw failure;
        } finally {
            // A fetch that had much to bring says nothing about the next.
            slow = System.nanoTime() - start > PATIENCE.toNanos() && known.equals(before);
        }
    }

    private void conclude(long fetch, long start, @Nullable Problem failure) {
        if (failure != null && trouble == null) {
            LOG.warn("Writes fail, and reads are answered from the mirror as it is. {}", failure.detail());
        } else if (failure == null && trouble != null) {
            LOG.info("The repository {} can be read again.", url());
        }
        trouble = failure;
        lastFetch = fetch;
        lastAsked = clock.now();
        contacts.accept(new RemoteExchange(
                RemoteExchange.Kind.FETCH, Duration.ofNanos(System.nanoTime() - start), failure == null));
    }

    private void follow(Refs now, RefObserver.Mover mover) {
        boolean moved = !now.equals(known);
        if (moved || mover == RefObserver.Mover.BEFORE_THE_START) {
            observer.moved(known, now, mover);
        }
        if (moved) {
            known = now;
            saved.save(now);
            maintenance.noteWrite();
        }
    }
}
