package io.stackgate.model.composition.certify;

import io.stackgate.model.composition.BindingResolution;
import io.stackgate.model.composition.Composition;
import io.stackgate.model.composition.Finding;
import java.util.List;
import java.util.stream.Stream;

/** Every binding has both of its ends, and every placeholder a binding. */
final class WiredBindings implements Check {

    @Override
    public String id() {
        return "bindings";
    }

    @Override
    public List<Finding> findings(Composition composition) {
        BindingResolution wiring = composition.wiring();
        return Stream.of(wiring.unwired(), wiring.undecided(), wiring.unfilled(composition.applied()))
                .flatMap(List::stream)
                .toList();
    }

    @Override
    public String summary(Composition composition) {
        BindingResolution wiring = composition.wiring();
        return "%d wired, %d not"
                .formatted(wiring.wires().size(), wiring.unwired().size());
    }
}
