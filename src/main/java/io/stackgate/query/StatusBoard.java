package io.stackgate.query;

import static java.util.stream.Collectors.toMap;

import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Problem;
import io.stackgate.model.observed.UnitOutcomeRecord;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.state.DesiredState;
import io.stackgate.model.state.IndexQuery;
import io.stackgate.model.state.ObservedState;
import io.stackgate.model.state.UnitStatus;
import io.stackgate.project.EnvironmentState;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.ToIntFunction;

/** The state of every Unit of one environment, kept up to date by the differences of its two branches. */
public final class StatusBoard {
    private final NavigableMap<Address, UnitStatus> units = new TreeMap<>();
    private final Map<UnitStatus.Reconciliation, Integer> unitsByState = new EnumMap<>(UnitStatus.Reconciliation.class);
    private final Map<UnitStatus.Reconciliation, NavigableSet<ResourceId>> rootsByState =
            new EnumMap<>(UnitStatus.Reconciliation.class);
    private final Map<Address, UnitOutcomeRecord.Type> outcomes = new HashMap<>();
    private DesiredState desired;
    private ObservedState observed;

    StatusBoard(EnvironmentState state) {
        desired = state.desired().at(state.desired().tree().cleared());
        observed = state.observed().at(state.observed().tree().cleared());
    }

    /** A Unit whose documents cannot be read is shown as waiting, with the damage as its reason. */
    public static UnitStatus statusOf(Address address, DesiredState desired, ObservedState observed) {
        try {
            return UnitStatus.of(address, desired, observed);
        } catch (Problem damage) {
            return new UnitStatus(
                    address,
                    null,
                    null,
                    null,
                    UnitStatus.Observation.NOT_APPLICABLE,
                    UnitStatus.Reconciliation.WAIT,
                    "Its desired state is damaged. " + damage.detail(),
                    List.of(),
                    null);
        }
    }

    synchronized <R> R query(EnvironmentState state, Function<NavigableMap<Address, UnitStatus>, R> question) {
        moveTo(state);
        return question.apply(units);
    }

    synchronized <R> R queryRoots(
            EnvironmentState state, UnitStatus.Reconciliation having, Function<NavigableSet<ResourceId>, R> question) {
        moveTo(state);
        return question.apply(rootsIn(having));
    }

    synchronized Counts counts(EnvironmentState state) {
        moveTo(state);
        ToIntFunction<Family> size = family -> desired.query(IndexQuery.family(family), Set::size);
        return new Counts(
                size.applyAsInt(Family.STACK_TEMPLATE),
                size.applyAsInt(Family.STACK),
                units.size(),
                unitsIn(UnitStatus.Reconciliation.WAIT),
                unitsIn(UnitStatus.Reconciliation.READY),
                unitsIn(UnitStatus.Reconciliation.MATERIALIZED),
                unitsIn(UnitStatus.Reconciliation.CLEAN),
                Collections.frequency(outcomes.values(), UnitOutcomeRecord.Type.FAILED),
                Collections.frequency(outcomes.values(), UnitOutcomeRecord.Type.DRIFTED));
    }

    private void moveTo(EnvironmentState state) {
        Set<ResourceId> roots = new HashSet<>();
        desired.changedIn(state.desired()).forEach(id -> roots.add(id.root()));
        observed.changedIn(state.observed()).forEach(unit -> roots.add(unit.id().root()));
        observed.outcomesChangedIn(state.observed())
                .forEach(unit -> roots.add(unit.id().root()));
        if (!roots.isEmpty()) {
            // What a waiting Unit says depends on other Units.
            roots.addAll(rootsIn(UnitStatus.Reconciliation.WAIT));
        }
        Map<ResourceId, List<UnitStatus>> fresh = roots.stream()
                .filter(root -> root.family() != Family.STACK_TEMPLATE)
                .collect(toMap(root -> root, root -> statuses(root, state)));
        fresh.forEach((root, statuses) -> {
            Address first = new Address(root.family() == Family.STACK ? root.name() + "/" : root.name());
            Map<Address, UnitStatus> earlier = units.subMap(
                    first,
                    true,
                    root.family() == Family.STACK ? new Address(first.value() + Character.MAX_VALUE) : first,
                    true);
            earlier.values().forEach(status -> unitsByState.merge(status.reconciliation(), -1, Integer::sum));
            earlier.keySet().forEach(outcomes::remove);
            earlier.clear();
            rootsByState.values().forEach(having -> having.remove(root));
            statuses.forEach(status -> {
                units.put(status.address(), status);
                if (status.lastOutcome() != null) {
                    outcomes.put(status.address(), status.lastOutcome().type());
                }
                unitsByState.merge(status.reconciliation(), 1, Integer::sum);
                rootsIn(status.reconciliation()).add(root);
            });
        });
        desired = state.desired();
        observed = state.observed();
    }

    /** A damaged Stack cannot say which Units it calls for, so those that it has stand in. */
    static List<UnitStatus> statuses(ResourceId root, EnvironmentState state) {
        Collection<Address> members = new Faults()
                .<Collection<Address>>attempt(() -> state.desired().membersOf(root))
                .orElseGet(() ->
                        root.family() == Family.STACK ? state.desired().unitsOf(root.name()) : List.of(root.address()));
        return members.stream()
                .map(address -> statusOf(address, state.desired(), state.observed()))
                .toList();
    }

    private int unitsIn(UnitStatus.Reconciliation state) {
        return unitsByState.getOrDefault(state, 0);
    }

    private NavigableSet<ResourceId> rootsIn(UnitStatus.Reconciliation state) {
        return rootsByState.computeIfAbsent(state, unused -> new TreeSet<>());
    }
}
