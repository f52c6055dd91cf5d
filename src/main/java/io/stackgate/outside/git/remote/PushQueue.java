package io.stackgate.outside.git.remote;

import io.stackgate.outside.git.BranchChange;
import io.stackgate.outside.git.LostRace;
import io.stackgate.outside.git.Refs;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Sends the writes that have queued up meanwhile in one push, as far as they move different branches. */
final class PushQueue {
    private static final int MOST_BRANCHES = 100;

    /** One write. It is read and written only by whoever has the turn to talk to the remote. */
    static final class Entry {
        private final List<BranchChange> changes;
        private final List<BranchChange> oneByOne;
        private boolean done;
        private boolean lost;
        private @Nullable RuntimeException failure;

        private Entry(List<BranchChange> changes, List<BranchChange> oneByOne) {
            this.changes = changes;
            this.oneByOne = oneByOne;
        }

        boolean isDone() {
            return done;
        }

        void requireArrived() throws LostRace {
            if (failure != null) {
                throw failure;
            } else if (lost) {
                throw new LostRace();
            }
        }
    }

    private final Pusher pusher;
    private final Supplier<Refs> known;
    private final Queue<Entry> waiting = new ConcurrentLinkedQueue<>();

    PushQueue(Pusher pusher, Supplier<Refs> known) {
        this.pusher = pusher;
        this.known = known;
    }

    Entry add(List<BranchChange> changes, List<BranchChange> oneByOne) {
        Entry entry = new Entry(changes, oneByOne);
        waiting.add(entry);
        return entry;
    }

    /** Ends at least the first that waits. {@code talk} runs each exchange with the remote. */
    @SuppressWarnings("ModifyCollectionInEnhancedForLoop") // The queue is a concurrent one.
    void pushNext(Consumer<Runnable> talk) {
        List<Entry> batch = new ArrayList<>();
        Set<String> branches = new HashSet<>();
        for (Entry entry : List.copyOf(waiting)) {
            List<String> own = entry.changes.stream().map(BranchChange::branch).toList();
            if (branches.size() < MOST_BRANCHES && Collections.disjoint(branches, own)) {
                waiting.remove(entry);
                if (!hasLost(entry)) {
                    branches.addAll(own);
                    batch.add(entry);
                }
            }
        }
        try {
            if (batch.size() > 1) {
                attempt(batch, talk, () -> {
                    boolean arrived = pusher.pushShared(batch.stream()
                            .flatMap(entry -> entry.changes.stream())
                            .toList());
                    batch.forEach(entry -> entry.done = arrived);
                });
            }
            batch.stream()
                    .filter(entry -> !entry.done && !hasLost(entry))
                    .forEach(entry -> attempt(List.of(entry), talk, () -> pushAlone(entry)));
        } finally {
            fail(batch.stream().filter(entry -> !entry.done).toList(), new IllegalStateException("The push broke off"));
        }
    }

    private void pushAlone(Entry entry) {
        try {
            pusher.push(entry.changes, entry.oneByOne);
        } catch (LostRace lost) {
            entry.lost = true;
        }
        entry.done = true;
    }

    private boolean hasLost(Entry entry) {
        entry.lost = known.get().contradicts(BranchChange.withoutDeletions(entry.changes));
        entry.done = entry.lost;
        return entry.lost;
    }

    private static void attempt(List<Entry> entries, Consumer<Runnable> talk, Runnable push) {
        try {
            talk.accept(push);
        } catch (RuntimeException e) {
            fail(entries, e);
        }
    }

    private static void fail(List<Entry> entries, RuntimeException failure) {
        for (Entry entry : entries) {
            entry.failure = failure;
            entry.done = true;
        }
    }
}
