package io.stackgate.workflow.run;

import io.stackgate.base.tree.Revision;
import io.stackgate.model.desired.ActiveProjection;
import io.stackgate.model.desired.Unit;
import io.stackgate.model.observed.Evidence;
import io.stackgate.model.observed.Receipt;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.resource.Stored;
import io.stackgate.model.state.DesiredState;
import io.stackgate.model.state.IndexQuery;
import io.stackgate.project.EnvironmentState;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The Units that have to be gone before a Unit may be torn down. */
final class Dependents {
    private Dependents() {}

    static List<Address> of(Address unit, EnvironmentState state) {
        DesiredState desired = state.desired();
        Stream<Address> consumers = desired.select(IndexQuery.consumersOf(unit)).stream()
                .filter(id -> id.family() == Family.UNIT)
                .map(ResourceId::address);
        Stream<Address> siblings = unit.stack().stream()
                .flatMap(stack -> desired.unitsOf(stack).stream())
                .filter(other -> lastDependsOn(other, state).contains(unit.localName()));
        Stream<Address> notMovedYet = desired.select(IndexQuery.family(Family.UNIT)).stream()
                .map(ResourceId::address)
                .filter(other -> stillRunsOn(other, unit, state));
        return Stream.of(consumers, siblings, notMovedYet)
                .flatMap(found -> found)
                .distinct()
                .filter(other -> !state.observed()
                        .provesTeardown(desired.unit(other).orElseThrow().value()))
                .toList();
    }

    /** A Unit that was dropped from its Stack has lost its binding, so what it depended on is only in the history. */
    private static List<String> lastDependsOn(Address unit, EnvironmentState state) {
        String stack = unit.stack().orElseThrow();
        return state.snapshot()
                .objects()
                .history(state.desiredRevision().orElseThrow())
                .map(commit -> state.withDesired(commit.revision()).desired().stack(stack))
                .takeWhile(Optional::isPresent)
                .map(found -> found.orElseThrow().value().activeUnits().get(unit.localName()))
                .filter(Objects::nonNull)
                .findFirst()
                .map(ActiveProjection.Binding::dependsOn)
                .orElse(List.of());
    }

    /** Whether a Unit that no longer names the other was last delivered when it did. */
    private static boolean stillRunsOn(Address consumer, Address unit, EnvironmentState state) {
        Stored<Unit> now = state.desired().unit(consumer).orElseThrow();
        if (now.value().isDeleting() || !(state.observed().evidence(now) instanceof Evidence.Stale)) {
            return false;
        }
        Receipt.Spec then =
                state.observed().receipt(consumer).orElseThrow().value().spec();
        return (then.resolvedInputs() != null
                        && then.resolvedInputs().producers().contains(unit))
                || Optional.ofNullable(then.desired().revision())
                        .flatMap(Revision::parse)
                        .filter(state.snapshot().objects()::has)
                        .filter(revision -> state.withDesired(revision)
                                .desired()
                                .dependenciesOf(consumer)
                                .contains(unit))
                        .isPresent();
    }
}
