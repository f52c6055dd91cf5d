package io.stackgate.model.projection;

import io.stackgate.base.document.Format;
import io.stackgate.base.tree.Tree;
import io.stackgate.model.desired.Promotion;
import io.stackgate.model.driver.Drivers;
import io.stackgate.model.driver.RenderOptions;
import io.stackgate.model.state.DesiredState;
import io.stackgate.model.state.Indexes;
import io.stackgate.model.state.ObservedState;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/**
 * All that a projection may look at.
 *
 * @param workers runs renders side by side
 * @param dry whether {@code dryFallback} stands in for what cannot be read yet
 */
public record ProjectionScope(
        DesiredState desired,
        ObservedState observed,
        Sources sources,
        Drivers drivers,
        Executor workers,
        Format format,
        RenderOptions rendering,
        boolean dry) {

    /** The source environment as a Promotion pinned it. */
    PromotionSource sourceOf(Promotion promotion) {
        Promotion.Source source = promotion.source();
        Tree evidence =
                source.observedRevision() == null ? observed.tree().cleared() : sources.tree(source.observedRevision());
        Indexes indexes = new Indexes(drivers.catalog());
        return new PromotionSource(
                source,
                indexes.desired(sources.tree(source.desiredRevision())),
                indexes.observed(evidence, evidence.cleared()));
    }

    /** Does the same to each item, on all workers, and returns when all are done. */
    <T> void forEach(List<T> items, Consumer<T> work) {
        if (items.size() == 1) {
            work.accept(items.get(0));
            return;
        }
        AtomicReference<RuntimeException> failure = new AtomicReference<>();
        CompletableFuture.allOf(items.stream()
                        .map(item -> CompletableFuture.runAsync(
                                () -> {
                                    try {
                                        if (failure.get() == null) {
                                            work.accept(item);
                                        }
                                    } catch (RuntimeException e) {
                                        failure.compareAndSet(null, e);
                                    }
                                },
                                workers))
                        .toArray(CompletableFuture<?>[]::new))
                .join();
        RuntimeException first = failure.get();
        if (first != null) {
            throw first;
        }
    }
}
