package io.stackgate.soak;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Clients that work side by side. */
final class Threads {
    private final List<CompletableFuture<?>> started = new ArrayList<>();

    static <T> CompletableFuture<T> call(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, task -> new Thread(task).start())
                .orTimeout(30, TimeUnit.MINUTES);
    }

    void start(Runnable work) {
        started.add(call(() -> {
            work.run();
            return null;
        }));
    }

    boolean anyHasEnded() {
        return started.stream().anyMatch(CompletableFuture::isDone);
    }

    /** Waits for all, and fails if one has. */
    void join() {
        CompletableFuture.allOf(started.toArray(CompletableFuture<?>[]::new)).join();
    }
}
