package io.stackgate.workflow.fleet;

import static java.util.stream.Collectors.toSet;

import io.stackgate.base.problem.Wording;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The wave that a placement's rollout stands at. */
record NextWave(Fleet.Placed placed, Rollout rollout, Rollout.Wave wave) {

    /** Of each placement that is not through. */
    static List<NextWave> of(List<Fleet.Placed> placements, FleetSnapshot survey) {
        return placements.stream()
                .flatMap(placed -> {
                    Rollout rollout = Rollout.of(placed, survey);
                    return rollout.current().map(wave -> new NextWave(placed, rollout, wave)).stream();
                })
                .toList();
    }

    String stack() {
        return placed.stack();
    }

    boolean isDue() {
        return wave.stage() == Rollout.Stage.BEHIND;
    }

    boolean hasFailed() {
        return wave.stage() == Rollout.Stage.FAILED;
    }

    /** What opening it writes. */
    Stream<Fleet.Deployment> deployments() {
        Set<String> behind = wave.clusters().stream()
                .filter(step -> step.stage() == Rollout.Stage.BEHIND)
                .map(Rollout.Step::cluster)
                .collect(toSet());
        return placed.deployments().stream()
                .filter(deployment -> behind.contains(deployment.cluster().name()));
    }

    /** The clusters that have the base or a Change for it, once the wave has been opened if it is due. */
    Stream<String> reached() {
        return Stream.concat(
                        rollout.waves().stream()
                                .flatMap(each -> each.clusters().stream())
                                .filter(step ->
                                        step.stage() != Rollout.Stage.BEHIND && step.stage() != Rollout.Stage.ABSENT),
                        isDue() ? wave.clusters().stream() : Stream.empty())
                .map(Rollout.Step::cluster);
    }

    /** A sentence for each cluster that holds it up, the worst first. */
    Stream<String> whyHeld() {
        String verb = hasFailed() ? "is stopped by a failure in" : "waits for";
        return wave.clusters().stream()
                .filter(step -> step.stage() != Rollout.Stage.PROVEN && step.stage() != Rollout.Stage.BEHIND)
                .sorted(Comparator.comparing(Rollout.Step::stage))
                .map(step -> "The rollout of %s %s the wave %s. On %s: %s"
                        .formatted(stack(), verb, Wording.quote(wave.name()), step.cluster(), step.reason()));
    }
}
