package io.stackgate.model.composition.certify;

import io.stackgate.model.composition.Composition;
import io.stackgate.model.composition.Finding;
import io.stackgate.model.composition.Wiring;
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
        Wiring wiring = composition.wiring();
        return Stream.of(wiring.unwired(), wiring.undecided(), wiring.unfilled(composition.applied()))
                .flatMap(List::stream)
                .toList();
    }

    @Override
    public String summary(Composition composition) {
        Wiring wiring = composition.wiring();
        return "%d wired, %d not"
                .formatted(wiring.wires().size(), wiring.unwired().size());
    }
}
