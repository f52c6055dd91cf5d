package io.stackgate.kinds.kubernetes.render;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.stackgate.model.driver.RenderFinished;
import java.time.Duration;
import java.util.function.Supplier;
import org.springframework.context.ApplicationEventPublisher;

/**
 * Keeps renders by their inputs, and tells of each one that is asked for.
 *
 * @param <K> all that a render depends on
 */
final class RenderCache<K> {
    private final Cache<K, Render> renders;
    private final ApplicationEventPublisher events;

    RenderCache(long bytes, ApplicationEventPublisher events) {
        this.events = events;
        renders = Caffeine.newBuilder()
                .maximumWeight(bytes)
                .weigher((K inputs, Render render) -> render.size())
                .executor(Runnable::run)
                .softValues()
                .build();
    }

    /** The work is done outside the cache's lock, which a slow chart would hold against unrelated ones. */
    Render get(K inputs, String renderer, Supplier<Render> work) {
        long start = System.nanoTime();
        RenderFinished.Result result = RenderFinished.Result.FAILED;
        try {
            Render render = renders.getIfPresent(inputs);
            if (render != null) {
                result = RenderFinished.Result.CACHED;
                return render;
            }
            render = work.get();
            renders.put(inputs, render);
            result = RenderFinished.Result.RENDERED;
            return render;
        } finally {
            events.publishEvent(new RenderFinished(renderer, result, Duration.ofNanos(System.nanoTime() - start)));
        }
    }
}
