package io.stackgate.workflow.fleet;

import com.fasterxml.jackson.annotation.JsonValue;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.resource.Address;
import io.stackgate.model.state.UnitStatus;
import io.stackgate.workflow.review.ChangeState;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How far one placement's base has come through its waves.
 *
 * @param outstanding whether a wave has been opened for today's base, and some are left
 * @param automatic whether its further waves open by themselves
 * @param revision the commit that an automatic one delivers
 * @param startedBy who has started an automatic one
 * @param ended how the last automatic one has ended, until another wave is opened
 */
public record Rollout(
        String fleet,
        String stack,
        boolean outstanding,
        boolean automatic,
        @Nullable Revision revision,
        @Nullable String startedBy,
        @Nullable Ending ended,
        List<Wave> waves) {
    private static final String ONLY_WAVE = "all";

    /** Where a cluster stands. A wave stands where the first of these that one of its clusters is in does. */
    public enum Stage {
        /** It has the base, and delivering that has failed or drifted. */
        FAILED,
        /** The stack is not there at all. */
        ABSENT,
        BEHIND,
        IN_REVIEW,
        /** It has the base, but not yet the evidence that its Environment asks for. */
        UNPROVEN,
        PROVEN;

        @JsonValue
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** Why an automatic rollout of a commit went no further. It is stored too. */
    public record Ending(@Nullable Revision revision, String reason) {}

    /** The clusters of one phase. */
    public record Wave(String name, Stage stage, List<Step> clusters) {}

    /**
     * One cluster.
     *
     * @param units those that keep it from being proven
     * @param change the id of the Change that it waits for
     */
    public record Step(
            String cluster,
            Stage stage,
            String reason,
            List<Address> units,
            @Nullable String change) {}

    static Rollout of(Fleet.Placed placed, FleetSnapshot survey) {
        List<Wave> waves = new ArrayList<>();
        for (String name : placed.waves().isEmpty() ? List.of(ONLY_WAVE) : placed.waves()) {
            List<Step> steps = placed.deployments().stream()
                    .filter(deployment -> placed.waves().isEmpty()
                            || deployment.cluster().phase().equals(Optional.of(name)))
                    .map(deployment -> step(deployment, survey))
                    .toList();
            waves.add(new Wave(
                    name,
                    steps.stream()
                            .map(Step::stage)
                            .min(Comparator.naturalOrder())
                            .orElse(Stage.PROVEN),
                    steps));
        }
        boolean begun = waves.get(0).clusters.stream()
                .anyMatch(step -> step.stage != Stage.BEHIND && step.stage != Stage.ABSENT);

        FleetRecord record = survey.record();
        Optional<FleetRecord.Automatic> automatic = record.automatic(placed.stack());
        return new Rollout(
                record.name(),
                placed.stack(),
                !placed.waves().isEmpty() && begun && anyLeft(waves) && record.hasOpened(placed),
                automatic.isPresent(),
                automatic.map(FleetRecord.Automatic::revision).orElse(null),
                automatic.map(running -> running.starter().name()).orElse(null),
                record.ended().get(placed.stack()),
                waves);
    }

    /** The first wave that is not proven or, once every cluster has the base, the first that has failed. */
    Optional<Wave> current() {
        boolean left = anyLeft(waves);
        return waves.stream()
                .filter(wave -> left ? wave.stage != Stage.PROVEN : wave.stage == Stage.FAILED)
                .findFirst();
    }

    private static boolean anyLeft(List<Wave> waves) {
        return waves.stream()
                .flatMap(wave -> wave.clusters.stream())
                .anyMatch(step -> step.stage == Stage.BEHIND || step.stage == Stage.IN_REVIEW);
    }

    private static Step step(Fleet.Deployment deployment, FleetSnapshot survey) {
        String cluster = deployment.cluster().name();
        if (!survey.isDeployed(deployment)) {
            return new Step(
                    cluster,
                    Stage.ABSENT,
                    "It does not have the stack yet. Bring the fleet up, or approve the Change that that has made.",
                    List.of(),
                    null);
        }
        List<Address> behind = survey.behind(deployment).stream()
                .map(unit -> Address.of(deployment.stack(), unit))
                .toList();
        if (!behind.isEmpty()) {
            return survey.proposal(deployment, ChangeState.OPEN)
                    .map(change -> new Step(
                            cluster,
                            Stage.IN_REVIEW,
                            "Change " + change.id() + " awaits approval.",
                            behind,
                            change.id()))
                    .orElseGet(() -> new Step(cluster, Stage.BEHIND, "It is behind the base.", behind, null));
        }
        boolean renderedSuffices =
                survey.state(cluster).orElseThrow().environment().renderedSuffices();
        List<UnitStatus> units = survey.units(cluster, deployment.stack());
        List<UnitStatus> failed = units.stream().filter(UnitStatus::hasFailed).toList();
        List<UnitStatus> open = failed.isEmpty()
                ? units.stream()
                        .filter(unit -> !unit.isProven(renderedSuffices))
                        .toList()
                : failed;
        if (open.isEmpty()) {
            return new Step(cluster, Stage.PROVEN, "It has the base, and its evidence.", List.of(), null);
        }
        return new Step(
                cluster,
                failed.isEmpty() ? Stage.UNPROVEN : Stage.FAILED,
                open.get(0).address() + ": " + open.get(0).whyUnproven(cluster),
                open.stream().map(UnitStatus::address).toList(),
                null);
    }
}
