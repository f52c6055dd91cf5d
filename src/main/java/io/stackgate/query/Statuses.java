package io.stackgate.query;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.problem.Problem;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.state.UnitStatus;
import io.stackgate.project.CacheKey;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Snapshot;
import io.stackgate.project.controls.Environment;
import java.util.List;
import java.util.Locale;
import java.util.NavigableSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The states of Units, and their sums. */
@Component
public final class Statuses {
    private static final CacheKey<StatusBoard> BOARD = new CacheKey<>();

    /** Which Units to show. What is null does not narrow the choice. */
    public record Filter(
            @Nullable String partition,
            UnitStatus.@Nullable Reconciliation state,
            @Nullable String search) {
        boolean accepts(UnitStatus status) {
            return (partition == null || partition.equals(status.partition()))
                    && (state == null || state == status.reconciliation())
                    && (search == null
                            || status.address().value().contains(search.strip().toLowerCase(Locale.ROOT)));
        }
    }

    public Page<UnitStatus> page(EnvironmentState state, Filter filter, @Nullable String after, int limit) {
        return board(state)
                .query(
                        state,
                        units -> Page.of(
                                (after == null ? units : units.tailMap(new Address(after), false))
                                        .values().stream().filter(filter::accepts),
                                limit,
                                status -> status.address().value()));
    }

    /** Answers a question about the Stacks and direct Units that have a Unit in that state. The answer must not keep the set. */
    public <R> R queryRoots(
            EnvironmentState state, UnitStatus.Reconciliation having, Function<NavigableSet<ResourceId>, R> question) {
        return board(state).queryRoots(state, having, question);
    }

    /** The Units that a Stack or a direct Unit stands for. */
    public List<UnitStatus> of(EnvironmentState state, ResourceId root) {
        return StatusBoard.statuses(root, state);
    }

    public Counts counts(EnvironmentState state) {
        return board(state).counts(state);
    }

    public List<EnvironmentSummary> environments(Snapshot snapshot) {
        return snapshot.sourceHead().isEmpty()
                ? List.of()
                : snapshot.controls().names().stream()
                        .map(name -> {
                            try {
                                return summary(snapshot.environment(name));
                            } catch (Problem unusable) {
                                return new EnvironmentSummary(
                                        name, null, null, null, null, null, null, null, unusable.detail());
                            }
                        })
                        .toList();
    }

    public EnvironmentSummary summary(EnvironmentState state) {
        Environment environment = state.environment();
        return new EnvironmentSummary(
                state.name(),
                environment.desiredRef(),
                state.desiredRevision().orElse(null),
                environment.observedRef(),
                state.observedRevision().orElse(null),
                Binder.word(environment.spec().changeGate()),
                environment.allowedSources(),
                counts(state),
                environment.fault().map(Problem::detail).orElse(null));
    }

    public static Table table(List<UnitStatus> units) {
        return Table.of(
                List.of("NAME", "KIND", "PARTITION", "OBSERVATION", "RECONCILIATION", "REASON"),
                units,
                unit -> Stream.of(
                        unit.address(),
                        unit.kind(),
                        unit.partition(),
                        unit.observation(),
                        unit.reconciliation(),
                        unit.reason()));
    }

    private StatusBoard board(EnvironmentState state) {
        return state.caches().get(BOARD, () -> new StatusBoard(state));
    }
}
