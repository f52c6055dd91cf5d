package io.stackgate.query;

import static java.util.stream.Collectors.toMap;

import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Problem;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.state.DesiredState;
import io.stackgate.model.state.IndexQuery;
import io.stackgate.model.state.ObservedState;
import io.stackgate.model.state.UnitStatus;
import io.stackgate.project.CacheKey;
import io.stackgate.project.EnvironmentState;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** The state of every Unit of one environment, kept up to date by the differences of its two branches. */
public final class Statuses {
    private static final CacheKey<Statuses> KEPT = new CacheKey<>();

    private final NavigableMap<Address, UnitStatus> units = new TreeMap<>();
    private final Map<UnitStatus.Reconciliation, Integer> unitsByState = new EnumMap<>(UnitStatus.Reconciliation.class);
    private final Map<UnitCondition, Integer> unitsByCondition = new EnumMap<>(UnitCondition.class);
    private final Map<UnitCondition, NavigableSet<ResourceId>> rootsByCondition = new EnumMap<>(UnitCondition.class);
    private final Set<ResourceId> waitingRoots = new HashSet<>();
    private DesiredState desired;
    private ObservedState observed;

    /** Which Units to show. What is null does not narrow the choice. */
    public record Filter(
            @Nullable String partition,
            UnitStatus.@Nullable Reconciliation state,
            @Nullable UnitCondition condition,
            @Nullable String search) {
        public Filter(@Nullable String partition, UnitStatus.@Nullable Reconciliation state, @Nullable String search) {
            this(partition, state, null, search);
        }

        boolean accepts(UnitStatus status) {
            return (partition == null || partition.equals(status.partition()))
                    && (state == null || state == status.reconciliation())
                    && (condition == null || condition == UnitCondition.of(status))
                    && (search == null
                            || status.address().value().contains(search.strip().toLowerCase(Locale.ROOT)));
        }
    }

    private Statuses(EnvironmentState state) {
        desired = state.desired().at(state.desired().tree().cleared());
        observed = state.observed().at(state.observed().tree().cleared());
    }

    public static UnitStatus of(EnvironmentState state, Address unit) {
        return of(unit, state.desired(), state.observed());
    }

    /** A Unit whose documents cannot be read is shown as waiting, with the damage as its reason. */
    public static UnitStatus of(Address address, DesiredState desired, ObservedState observed) {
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

    public static Page<UnitStatus> page(EnvironmentState state, Filter filter, @Nullable String after, int limit) {
        return query(state, all -> {
            Map<Address, UnitStatus> rest = after == null ? all.units : all.units.tailMap(new Address(after), false);
            return Page.of(
                    rest.values().stream().filter(filter::accepts),
                    limit,
                    status -> status.address().value());
        });
    }

    /** Answers a question about the Stacks and direct Units that have a Unit in that condition. The answer must not keep the set. */
    public static <R> R queryRoots(
            EnvironmentState state, UnitCondition having, Function<NavigableSet<ResourceId>, R> question) {
        return query(state, all -> question.apply(all.rootsIn(having)));
    }

    public static Counts counts(EnvironmentState state) {
        return query(state, Statuses::count);
    }

    private static <R> R query(EnvironmentState state, Function<Statuses, R> question) {
        Statuses kept = state.caches().get(KEPT, () -> new Statuses(state));
        synchronized (kept) {
            kept.moveTo(state);
            return question.apply(kept);
        }
    }

    private Counts count() {
        ToIntFunction<Family> size = family -> desired.query(IndexQuery.family(family), Set::size);
        return new Counts(
                size.applyAsInt(Family.STACK_TEMPLATE),
                size.applyAsInt(Family.STACK),
                units.size(),
                unitsIn(UnitStatus.Reconciliation.WAIT),
                unitsIn(UnitStatus.Reconciliation.READY),
                unitsIn(UnitStatus.Reconciliation.MATERIALIZED),
                unitsIn(UnitStatus.Reconciliation.CLEAN),
                unitsByCondition.getOrDefault(UnitCondition.FAILED, 0),
                unitsByCondition.getOrDefault(UnitCondition.DRIFTED, 0),
                new EnumMap<>(unitsByCondition));
    }

    private void moveTo(EnvironmentState state) {
        Set<ResourceId> roots = new HashSet<>();
        desired.changedIn(state.desired()).forEach(id -> roots.add(id.root()));
        observed.changedIn(state.observed()).forEach(unit -> roots.add(unit.id().root()));
        observed.outcomesChangedIn(state.observed())
                .forEach(unit -> roots.add(unit.id().root()));
        if (!roots.isEmpty()) {
            // What a waiting Unit says depends on other Units.
            roots.addAll(waitingRoots);
        }
        Map<ResourceId, List<UnitStatus>> fresh = roots.stream()
                .filter(root -> root.family() != Family.STACK_TEMPLATE)
                .collect(toMap(root -> root, root -> ofRoot(state, root)));
        fresh.forEach((root, statuses) -> {
            Address first = new Address(root.family() == Family.STACK ? root.name() + "/" : root.name());
            Map<Address, UnitStatus> earlier = units.subMap(
                    first,
                    true,
                    root.family() == Family.STACK ? new Address(first.value() + Character.MAX_VALUE) : first,
                    true);
            earlier.values().forEach(status -> tally(status, -1));
            earlier.clear();
            rootsByCondition.values().forEach(having -> having.remove(root));
            waitingRoots.remove(root);
            statuses.forEach(status -> {
                units.put(status.address(), status);
                tally(status, 1);
                rootsIn(UnitCondition.of(status)).add(root);
                if (status.reconciliation() == UnitStatus.Reconciliation.WAIT) {
                    waitingRoots.add(root);
                }
            });
        });
        desired = state.desired();
        observed = state.observed();
    }

    /** The Units of a Stack, or a direct Unit. A damaged Stack cannot say which it calls for, so those that it has stand in. */
    public static List<UnitStatus> ofRoot(EnvironmentState state, ResourceId root) {
        Collection<Address> members = new Faults()
                .<Collection<Address>>attempt(() -> state.desired().membersOf(root))
                .orElseGet(() ->
                        root.family() == Family.STACK ? state.desired().unitsOf(root.name()) : List.of(root.address()));
        return members.stream().map(address -> of(state, address)).toList();
    }

    private int unitsIn(UnitStatus.Reconciliation state) {
        return unitsByState.getOrDefault(state, 0);
    }

    private void tally(UnitStatus status, int step) {
        unitsByState.merge(status.reconciliation(), step, Integer::sum);
        unitsByCondition.merge(UnitCondition.of(status), step, Integer::sum);
    }

    private NavigableSet<ResourceId> rootsIn(UnitCondition condition) {
        return rootsByCondition.computeIfAbsent(condition, unused -> new TreeSet<>());
    }
}
