package io.stackgate.model.projection;

import static java.util.Objects.requireNonNull;

import io.stackgate.model.desired.ActiveProjection;
import io.stackgate.model.desired.Stack;
import io.stackgate.model.desired.StructuralProjection;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Dependencies;
import io.stackgate.model.source.ArtifactImport;
import io.stackgate.model.source.UnitTemplate;
import io.stackgate.model.state.DesiredEdit;
import io.stackgate.model.state.DesiredState;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Decides which of a Stack's Units are live, and writes them. A Unit that cannot advance stays as it was, bound to the
 * projection that made it, while all others advance: its producers have to, or what it waits for would never come.
 */
final class UnitActivation {
    private final Stack stack;
    private final Map<String, ActiveProjection.Binding> before;
    private final Map<String, UnitOutcome.Ready> advancing = new TreeMap<>();
    private final Map<String, ArtifactImport.Lineage> imports = new LinkedHashMap<>();

    private UnitActivation(Stack stack) {
        this.stack = stack;
        this.before = stack.activeUnits();
    }

    /** The Stack has its new structural projection, and still its earlier active one. */
    static void write(Stack stack, Map<Address, UnitOutcome> outcomes, DesiredState desired, DesiredEdit edit) {
        UnitActivation activation = new UnitActivation(stack);
        desired.stack(stack.name())
                .ifPresent(earlier ->
                        earlier.value().plannedUnits().keySet().forEach(name -> edit.unblock(stack.address(name))));
        for (String name : new TreeSet<>(stack.plannedUnits().keySet())) {
            UnitOutcome outcome = outcomes.get(stack.address(name));
            if (outcome instanceof UnitOutcome.Ready ready) {
                activation.advancing.put(name, ready);
                activation.imports.putAll(ready.unit().inputs().imports());
            } else if (outcome instanceof UnitOutcome.Waiting waiting) {
                edit.block(stack.address(name), waiting.reason());
            }
        }
        ActiveProjection active = activation.settle();
        activation.advancing.values().forEach(ready -> ready.writeTo(edit));
        activation.before.keySet().stream()
                .filter(name -> !active.units().containsKey(name))
                .forEach(name -> desired.unit(stack.address(name))
                        .ifPresent(dropped -> edit.put(dropped.value().markedForDeletion())));
        edit.put(stack.activated(active, activation.imports));
    }

    private ActiveProjection settle() {
        holdBackWhatLacksDependencies();
        if (!Dependencies.cycle(live(), this::dependsOn).isEmpty()) {
            // Old and new dependencies point at each other, so the new ones have to wait for the Unit that is held.
            advancing.keySet().removeIf(name -> !hasSameDependencies(name));
            holdBackWhatLacksDependencies();
        }
        StructuralProjection.Identity identity =
                stack.spec().structuralProjection().identity();
        Map<String, ActiveProjection.Binding> bindings = new LinkedHashMap<>();
        for (String name : live()) {
            UnitOutcome.Ready ready = advancing.get(name);
            bindings.put(
                    name,
                    ready == null
                            ? requireNonNull(before.get(name))
                            : ActiveProjection.Binding.of(ready.unit(), identity, dependsOn(name)));
        }
        // The set as a whole may claim the new projection only if it has that projection's shape.
        return bindings.values().stream()
                .filter(binding -> !advancing.containsKey(binding.name()) && !hasSameDependencies(binding.name()))
                .findFirst()
                .map(held ->
                        ActiveProjection.of(held.sourceProjectionDigest(), held.projectionContextDigest(), bindings))
                .orElseGet(() ->
                        ActiveProjection.of(identity.projectionDigest(), identity.projectionContextDigest(), bindings));
    }

    private void holdBackWhatLacksDependencies() {
        boolean changed = true;
        while (changed) {
            Set<String> live = live();
            changed = advancing.keySet().removeIf(name -> !live.containsAll(dependsOn(name)));
        }
    }

    /** The planned Units that advance or were live before, and the dropped ones that a held Unit still depends on. */
    private Set<String> live() {
        List<String> planned = stack.plannedUnits().keySet().stream()
                .filter(name -> advancing.containsKey(name) || before.containsKey(name))
                .toList();
        return Dependencies.closure(planned, name -> advancing.containsKey(name) ? List.of() : dependsOn(name));
    }

    private List<String> dependsOn(String name) {
        return advancing.containsKey(name)
                ? requireNonNull(stack.plannedUnits().get(name)).dependsOn()
                : requireNonNull(before.get(name)).dependsOn();
    }

    private boolean hasSameDependencies(String name) {
        UnitTemplate planned = stack.plannedUnits().get(name);
        ActiveProjection.Binding bound = before.get(name);
        return planned != null
                && bound != null
                && Set.copyOf(planned.dependsOn()).equals(Set.copyOf(bound.dependsOn()));
    }
}
