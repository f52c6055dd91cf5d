package io.stackgate.server.web.fleet;

import static java.util.stream.Collectors.toSet;

import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.model.resource.Address;
import io.stackgate.server.web.page.Badge;
import io.stackgate.workflow.fleet.FleetStatus;
import io.stackgate.workflow.fleet.Rollout;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One of the four things that may need attention in a fleet, and the Units behind it. */
enum Tile {
    BLOCKING_GATES("Blocking gates", "Units in Changes that await approval", "warn", "lock"),
    UNRELEASED_CHANGES("Unreleased changes", "Units without a current Receipt", "warn", "clock"),
    UPGRADES_AVAILABLE("Upgrades available", "Units that are behind the base", "info", "up"),
    OUTSTANDING_ROLLOUTS("Outstanding rollouts", "Rollouts with waves left", "info", "play");

    private final String title;
    private final String tone;
    private final String icon;
    private final String meaning;

    /** A tile as one fleet has it. It is coloured only while it is raised. */
    record Shown(Tile tile, Badge look, String meaning, int count) {}

    Tile(String title, String meaning, String tone, String icon) {
        this.title = title;
        this.tone = tone;
        this.icon = icon;
        this.meaning = meaning;
    }

    static Tile named(String word) {
        return Arrays.stream(values())
                .filter(tile -> tile.toString().equals(word))
                .findFirst()
                .orElseThrow(() -> Problem.badRequest("There is no tile " + Wording.quote(word) + ". "
                        + Wording.choices(
                                word,
                                Arrays.stream(values()).map(Tile::toString).toList())));
    }

    static List<Shown> allOf(FleetStatus status) {
        return Arrays.stream(values()).map(tile -> tile.in(status)).toList();
    }

    Shown in(FleetStatus status) {
        int count = switch (this) {
            case BLOCKING_GATES -> status.blockingGates();
            case UNRELEASED_CHANGES -> status.unreleasedChanges();
            case UPGRADES_AVAILABLE -> status.upgradesAvailable();
            case OUTSTANDING_ROLLOUTS -> status.outstandingRollouts();
        };
        return new Shown(this, new Badge(count > 0 ? tone : "quiet", icon, title), meaning, count);
    }

    Stream<FleetStatus.Cell> behind(FleetStatus status) {
        Predicate<FleetStatus.Cell> counts = switch (this) {
            case BLOCKING_GATES -> cell -> cell.change() != null;
            case UNRELEASED_CHANGES -> FleetStatus.Cell::unreleased;
            case UPGRADES_AVAILABLE -> FleetStatus.Cell::behind;
            case OUTSTANDING_ROLLOUTS -> awaitedIn(status);
        };
        return status.deployments().stream().filter(counts);
    }

    /** The Units that an outstanding rollout has yet to reach or to prove. */
    private static Predicate<FleetStatus.Cell> awaitedIn(FleetStatus status) {
        Set<Map.Entry<String, Address>> awaited = status.rollouts().stream()
                .filter(Rollout::outstanding)
                .flatMap(rollout -> rollout.waves().stream())
                .flatMap(wave -> wave.clusters().stream())
                .flatMap(step -> step.units().stream().map(unit -> Map.entry(step.cluster(), unit)))
                .collect(toSet());
        return cell -> awaited.contains(Map.entry(cell.cluster(), cell.unit()));
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
