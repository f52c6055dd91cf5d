package io.stackgate.server.metrics;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.stackgate.project.Project;
import io.stackgate.query.Counts;
import io.stackgate.query.ProjectHealth;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;

/** The gauges of one project. They read what the last census has left in memory, so a scrape touches no repository. */
final class ProjectGauges {
    private static final Map<String, ToIntFunction<Counts>> STATES = Map.of(
            "waiting",
            Counts::waiting,
            "ready",
            Counts::ready,
            "materialized",
            Counts::materialized,
            "clean",
            Counts::clean);

    private final Project project;
    private final MeterRegistry registry;
    private final Clock clock;
    private volatile ProjectCounts census = ProjectCounts.EMPTY;
    private volatile boolean healthy;
    private volatile Instant takenAt;

    ProjectGauges(Project project, MeterRegistry registry, Clock clock) {
        this.project = project;
        this.registry = registry;
        this.clock = clock;
        Instant started = clock.instant();
        takenAt = started;
        Tags tags = Tags.of("project", project.name());
        gauge("census.age.seconds", "Since Units and Changes were last counted", tags, () -> secondsSince(takenAt));
        if (project.hosted().isEmpty()) {
            gauge(
                    "mirror.age.seconds",
                    "Since the remote was last read, or else since the start",
                    tags,
                    () -> project.authority()
                            .freshness()
                            .age()
                            .map(ProjectGauges::seconds)
                            .orElseGet(() -> secondsSince(started)));
        }
    }

    void show(ProjectHealth health) {
        healthy = health.status() == ProjectHealth.Status.UP;
        gauge(
                "project.healthy",
                "Whether the project's health is UP",
                Tags.of("project", project.name()),
                () -> healthy ? 1 : 0);
    }

    void show(ProjectCounts taken, EnvironmentLabels.Choice labels) {
        census = taken;
        takenAt = clock.instant();
        for (String label : taken.labels()) {
            Tags tags = labels.tags(label);
            STATES.forEach((state, count) ->
                    gauge("units", "Units by state", tags.and("state", state), () -> census.sum(label, count)));
            gauge("units.failed", "Units whose last attempt failed", tags, () -> census.sum(label, Counts::failed));
            gauge("units.drifted", "Units that have drifted", tags, () -> census.sum(label, Counts::drifted));
            gauge(
                    "checks.failed",
                    "Checks of running Releases that have failed or could not be run",
                    tags,
                    () -> census.failedChecks().getOrDefault(label, 0L));
            gauge("stacks", "Stacks in desired state", tags, () -> census.sum(label, Counts::stacks));
            gauge(
                    "changes.open",
                    "Changes that are open or stale",
                    tags,
                    () -> census.open(label).size());
            gauge(
                    "changes.oldest.age.seconds",
                    "The age of the oldest of them, or 0",
                    tags,
                    () -> census.open(label).stream()
                            .mapToDouble(this::secondsSince)
                            .max()
                            .orElse(0));
        }
    }

    private double secondsSince(Instant time) {
        return seconds(Duration.between(time, clock.instant()));
    }

    private static double seconds(Duration time) {
        return time.toMillis() / 1000.0;
    }

    private void gauge(String name, String help, Tags tags, Supplier<Number> value) {
        if (registry.find("stackgate." + name).tags(tags).gauge() == null) {
            Gauge.builder("stackgate." + name, value)
                    .description(help)
                    .tags(tags)
                    .register(registry);
        }
    }
}
