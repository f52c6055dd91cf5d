package io.stackgate.server.metrics;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.project.BackgroundTask;
import io.stackgate.project.Project;
import io.stackgate.project.Projects;
import io.stackgate.project.Snapshot;
import io.stackgate.query.HealthCheck;
import java.time.Clock;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Counts every project's Units and Changes in the background. It begins with the first scrape, so an instance that
 * nobody monitors reads no project that nobody uses.
 */
@Component
final class ProjectCounter {
    private static final Logger LOG = LoggerFactory.getLogger(ProjectCounter.class);

    private final Projects projects;
    private final HealthCheck health;
    private final EnvironmentLabels labels;
    private final DeploymentMeters deployments;
    private final MeterRegistry registry;
    private final Clock clock;
    private final Map<Project, ProjectGauges> gauges = new ConcurrentHashMap<>();
    private final BackgroundTask counting = new BackgroundTask("Census", this::take);
    private volatile boolean scraped;

    ProjectCounter(
            Projects projects,
            HealthCheck health,
            EnvironmentLabels labels,
            DeploymentMeters deployments,
            MeterRegistry registry,
            Clock clock) {
        this.projects = projects;
        this.health = health;
        this.labels = labels;
        this.deployments = deployments;
        this.registry = registry;
        this.clock = clock;
        Gauge.builder("stackgate.projects", () -> {
                    scraped = true;
                    return projects.all().size();
                })
                .description("Projects of this instance")
                .register(registry);
    }

    @Scheduled(
            initialDelayString = "${stackgate.poll-interval:15s}",
            fixedDelayString = "${stackgate.poll-interval:15s}")
    void takeAll() {
        if (scraped) {
            projects.spread(counting::request);
        }
    }

    void take(Project project) {
        ProjectGauges shown = gauges.computeIfAbsent(project, unused -> new ProjectGauges(project, registry, clock));
        try {
            Snapshot snapshot = project.recent();
            EnvironmentLabels.Choice choice = labels.of(project);
            ProjectCounts census = ProjectCounts.of(snapshot, choice);
            shown.show(census, choice);
            census.labels().forEach(label -> deployments.startAtZero(choice.tags(label)));
        } catch (Problem unreadable) {
            LOG.debug("{} cannot be counted: {}", project.name(), Wording.oneLine(unreadable.detail()));
        } finally {
            shown.show(health.of(project));
        }
    }
}
