package io.stackgate.server.api;

import static java.util.stream.Collectors.joining;

import io.stackgate.base.problem.Wording;
import io.stackgate.model.composition.Finding;
import io.stackgate.query.Table;
import io.stackgate.workflow.fleet.FleetPlan;
import io.stackgate.workflow.fleet.FleetResult;
import io.stackgate.workflow.fleet.FleetStatus;
import io.stackgate.workflow.fleet.Rollout;
import java.util.List;
import java.util.stream.Stream;

/** What is said of a fleet, for a terminal. */
final class FleetText {
    private FleetText() {}

    static String of(FleetPlan plan) {
        return (plan.certified() ? "certified" : "refused") + ": the fleet " + plan.name() + "\n"
                + Table.of(
                        List.of("CLUSTER", "UNIT", "DIGEST"),
                        plan.deployments(),
                        deployment -> Stream.of(deployment.cluster(), deployment.unit(), deployment.digest()))
                + plan.clusters().stream()
                        .flatMap(cluster -> cluster.findings().stream()
                                .filter(Finding::refuses)
                                .map(finding -> "%s: On %s: %s\n"
                                        .formatted(
                                                finding.rule(),
                                                cluster.name(),
                                                Wording.oneLine(finding.fault().message()))))
                        .collect(joining())
                + WriteReplies.warnings(plan.warnings());
    }

    static String of(FleetResult result) {
        return result.outcome() + ": the fleet " + result.fleet() + "\n"
                + result.opened().stream().map(wave -> "opened: " + wave + "\n").collect(joining())
                + WriteReplies.warnings(result.warnings())
                + result.clusters().stream()
                        .map(cluster -> "\n" + WriteReplies.text(cluster))
                        .collect(joining());
    }

    static String of(FleetStatus status) {
        return "blocking gates: %d\nunreleased changes: %d\nupgrades available: %d\noutstanding rollouts: %d\n\n"
                        .formatted(
                                status.blockingGates(),
                                status.unreleasedChanges(),
                                status.upgradesAvailable(),
                                status.outstandingRollouts())
                + Table.of(
                        List.of("CLUSTER", "UNIT", "STATE", "BEHIND", "CHANGE"),
                        status.deployments(),
                        cell -> Stream.of(
                                cell.cluster(), cell.unit(), cell.state(), cell.behind() ? "yes" : null, cell.change()))
                + outstanding(status.rollouts())
                + status.rollouts().stream().map(FleetText::automatic).collect(joining())
                + WriteReplies.warnings(status.warnings());
    }

    private static String automatic(Rollout rollout) {
        Rollout.Ending ended = rollout.ended();
        if (ended != null) {
            return "ended: the automatic rollout of %s at %s. %s\n"
                    .formatted(rollout.stack(), ended.revision(), Wording.oneLine(ended.reason()));
        }
        return rollout.automatic()
                ? "automatic: the rollout of %s at %s\n".formatted(rollout.stack(), rollout.revision())
                : "";
    }

    private static String outstanding(List<Rollout> rollouts) {
        record Row(Rollout rollout, Rollout.Wave wave, Rollout.Step step) {}
        List<Row> rows = rollouts.stream()
                .filter(Rollout::outstanding)
                .flatMap(rollout -> rollout.waves().stream()
                        .flatMap(wave -> wave.clusters().stream().map(step -> new Row(rollout, wave, step))))
                .toList();
        return rows.isEmpty()
                ? ""
                : "\n"
                        + Table.of(
                                List.of("ROLLOUT", "WAVE", "CLUSTER", "STAGE", "REASON"),
                                rows,
                                row -> Stream.of(
                                        row.rollout.stack(),
                                        row.wave.name(),
                                        row.step.cluster(),
                                        row.step.stage(),
                                        row.step.reason()));
    }
}
