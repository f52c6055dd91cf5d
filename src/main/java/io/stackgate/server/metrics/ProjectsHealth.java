package io.stackgate.server.metrics;

import io.stackgate.project.Project;
import io.stackgate.project.Projects;
import io.stackgate.query.HealthCheck;
import io.stackgate.query.ProjectHealth;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.health.contributor.CompositeHealthContributor;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthContributor;
import org.springframework.boot.health.contributor.HealthContributors;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.stereotype.Component;

/**
 * Each project at {@code /actuator/health/projects/<name>}. None is ever DOWN there, which would take the whole instance
 * out of a load balancer for one project's trouble.
 */
@Component("projectsHealthContributor")
record ProjectsHealth(Projects projects, HealthCheck check) implements CompositeHealthContributor {

    @Override
    public @Nullable HealthContributor getContributor(String name) {
        return stream()
                .filter(entry -> entry.name().equals(name))
                .map(HealthContributors.Entry::contributor)
                .findFirst()
                .orElse(null);
    }

    @Override
    public Stream<HealthContributors.Entry> stream() {
        return projects.all().stream().map(project -> new HealthContributors.Entry(project.name(), indicator(project)));
    }

    private HealthIndicator indicator(Project project) {
        return () -> {
            ProjectHealth health = check.of(project);
            Health.Builder shown = Health.status(health.status().name()).withDetail("problems", health.problems());
            Optional.ofNullable(health.mirrorAgeSeconds()).ifPresent(age -> shown.withDetail("mirrorAgeSeconds", age));
            return shown.build();
        };
    }
}
