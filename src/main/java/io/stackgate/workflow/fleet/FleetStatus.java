package io.stackgate.workflow.fleet;

import com.fasterxml.jackson.annotation.JsonValue;
import io.stackgate.base.binding.Binder;
import io.stackgate.base.problem.Wording;
import io.stackgate.model.resource.Address;
import io.stackgate.model.state.DesiredState;
import io.stackgate.model.state.UnitStatus;
import io.stackgate.project.EnvironmentState;
import io.stackgate.workflow.review.Change;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The four tiles of one fleet or of several, with all that stands behind them.
 *
 * @param blockingGates Units in Changes that await approval
 * @param unreleasedChanges desired Units without a current Receipt. One that is only rendered never gets any, and does not count
 * @param upgradesAvailable Units whose template is behind the base
 * @param outstandingRollouts rollouts that have opened a wave for today's base, and have waves left
 * @param deployments every component on every cluster
 * @param notTakenDown the clusters that keep something of a fleet which has been taken down, with no Change to delete it
 */
public record FleetStatus(
        List<String> fleets,
        int blockingGates,
        int unreleasedChanges,
        int upgradesAvailable,
        int outstandingRollouts,
        List<Site> clusters,
        List<Cell> deployments,
        List<Rollout> rollouts,
        List<String> notTakenDown,
        List<String> warnings) {

    /** One cluster. One that the manifest has dropped stays while the fleet has anything on it. */
    public record Site(
            String fleet,
            String name,
            boolean sandbox,
            boolean gated,
            @Nullable String phase) {}

    /**
     * One component on one cluster.
     *
     * @param change the id of the Change that counts it under blocking gates
     * @param unreleased whether it counts under unreleased changes
     * @param behind whether it counts under upgrades available
     */
    public record Cell(
            String fleet,
            String cluster,
            Address unit,
            State state,
            String reason,
            @Nullable String change,
            boolean unreleased,
            boolean behind) {}

    /** What a cluster has of a component. */
    public enum State {
        ABSENT,
        DELETING,
        FAILED,
        UNRELEASED,
        MATERIALIZED,
        RELEASED;

        @JsonValue
        @Override
        public String toString() {
            return Binder.word(this);
        }
    }

    static final class Builder {
        private final List<String> fleets = new ArrayList<>();
        private final List<Site> sites = new ArrayList<>();
        private final List<Cell> cells = new ArrayList<>();
        private final List<Rollout> rollouts = new ArrayList<>();
        private final List<String> notTakenDown = new ArrayList<>();
        private final List<String> warnings = new ArrayList<>();

        /** Without its manifest, a fleet is whatever its clusters have of it. */
        Builder add(FleetSnapshot survey, @Nullable Fleet fleet) {
            FleetRecord record = survey.record();
            fleets.add(record.name());
            List<String> undeleted = record.down() ? survey.undeleted() : List.of();
            notTakenDown.addAll(undeleted);
            if (!undeleted.isEmpty()) {
                warn(
                        "The take-down of %s has not reached %s, where its Change was rejected or withdrawn. Take the fleet down again, or bring it up."
                                .formatted(record.name(), Wording.list(undeleted)));
            }
            Map<String, Optional<String>> phases = new LinkedHashMap<>();
            if (fleet != null) {
                fleet.clusters().forEach(cluster -> phases.put(cluster.name(), cluster.phase()));
                fleet.placements().stream()
                        .filter(placed -> !placed.waves().isEmpty())
                        .forEach(placed -> rollouts.add(Rollout.of(placed, survey)));
            }
            record.clusters().stream()
                    .filter(cluster -> !survey.stacks(cluster).isEmpty())
                    .forEach(cluster -> phases.putIfAbsent(cluster, Optional.empty()));
            phases.forEach((cluster, phase) -> {
                Optional<EnvironmentState> state = survey.state(cluster);
                sites.add(new Site(
                        record.name(),
                        cluster,
                        survey.isSandbox(cluster),
                        state.filter(known -> known.environment().isGated()).isPresent(),
                        phase.orElse(null)));
                addCells(survey, cluster, fleet == null ? List.of() : fleet.on(cluster));
            });
            return this;
        }

        void warn(String warning) {
            warnings.add(warning);
        }

        FleetStatus build() {
            return new FleetStatus(
                    fleets,
                    count(cells, cell -> cell.change != null),
                    count(cells, Cell::unreleased),
                    count(cells, Cell::behind),
                    count(rollouts, Rollout::outstanding),
                    sites,
                    cells,
                    rollouts,
                    notTakenDown,
                    warnings);
        }

        private void addCells(FleetSnapshot survey, String cluster, List<Fleet.Deployment> placed) {
            Set<Address> units = new LinkedHashSet<>();
            Set<Address> behind = new HashSet<>();
            for (Fleet.Deployment deployment : placed) {
                deployment.base().units().keySet().forEach(name -> units.add(Address.of(deployment.stack(), name)));
                survey.behind(deployment).forEach(name -> behind.add(Address.of(deployment.stack(), name)));
            }
            Map<Address, UnitStatus> live = new TreeMap<>();
            survey.stacks(cluster)
                    .forEach(stack -> survey.units(cluster, stack).forEach(unit -> live.put(unit.address(), unit)));
            Map<Address, Change> inReview = survey.inReview(cluster);
            units.addAll(live.keySet());
            units.addAll(inReview.keySet());
            for (Address unit : units) {
                UnitStatus status = live.get(unit);
                State state = status == null
                        ? State.ABSENT
                        : stateOf(status, survey.state(cluster).orElseThrow().desired());
                boolean unreleased = status != null && state != State.DELETING && !status.isProven(true);
                cells.add(new Cell(
                        survey.record().name(),
                        cluster,
                        unit,
                        state,
                        status == null ? "It is not on the cluster yet." : status.reason(),
                        Optional.ofNullable(inReview.get(unit)).map(Change::id).orElse(null),
                        unreleased,
                        behind.contains(unit)));
            }
        }

        private static State stateOf(UnitStatus status, DesiredState desired) {
            if (desired.unit(status.address())
                    .filter(unit -> unit.value().isDeleting())
                    .isPresent()) {
                return State.DELETING;
            }
            return status.hasFailed()
                    ? State.FAILED
                    : switch (status.reconciliation()) {
                        case CLEAN -> State.RELEASED;
                        case MATERIALIZED -> State.MATERIALIZED;
                        case READY, WAIT -> State.UNRELEASED;
                    };
        }

        private static <T> int count(List<T> items, Predicate<T> counts) {
            return (int) items.stream().filter(counts).count();
        }
    }
}
