package io.stackgate.model.composition.certify;

import io.stackgate.model.composition.BindingResolution;
import io.stackgate.model.composition.Composition;

/** Every binding has both of its ends, and every placeholder a binding. */
final class WiredBindings {
    private WiredBindings() {}

    static Certification.Result check(Composition composition) {
        BindingResolution wiring = composition.wiring();
        return Certification.Result.of(
                "bindings",
                wiring.findings(composition.applied(), finding -> finding),
                "%d wired, %d not"
                        .formatted(wiring.wires().size(), wiring.unwired().size()));
    }
}
