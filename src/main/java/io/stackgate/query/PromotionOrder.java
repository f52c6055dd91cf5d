package io.stackgate.query;

import io.stackgate.project.Snapshot;
import java.util.List;

/** A project's environments in the order in which a release passes through them. */
public final class PromotionOrder {
    private PromotionOrder() {}

    /** Each comes after its sources, except where two promote into each other. Those with faults are included. */
    public static List<String> of(Snapshot snapshot) {
        return snapshot.sourceHead().isEmpty() ? List.of() : snapshot.controls().inPromotionOrder();
    }
}
