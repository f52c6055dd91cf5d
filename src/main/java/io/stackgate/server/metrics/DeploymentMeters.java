package io.stackgate.server.metrics;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import io.stackgate.project.BranchesMoved;
import io.stackgate.project.EventQueue;
import jakarta.annotation.PreDestroy;
import java.time.Duration;
import java.util.stream.Stream;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Deployment frequency, lead time and rollbacks. Each is counted by the one instance that pushed it. */
@Component
final class DeploymentMeters {
    private static final Duration[] BUCKETS = Stream.of(
                    "PT1M", "PT5M", "PT15M", "PT1H", "PT4H", "PT12H", "P1D", "P3D", "P7D", "P30D")
            .map(Duration::parse)
            .toArray(Duration[]::new);

    private final MeterRegistry registry;
    private final EnvironmentLabels labels;
    private final EventQueue backlog = new EventQueue("metrics");

    DeploymentMeters(MeterRegistry registry, EnvironmentLabels labels) {
        this.registry = registry;
        this.labels = labels;
    }

    @EventListener
    void on(BranchesMoved push) {
        backlog.add(push.project(), () -> {
            for (Deployment deployment : Deployment.in(push)) {
                Tags tags = labels.of(push.project()).tags(deployment.environment());
                deployment.leadTime().ifPresent(leadTime(tags)::record);
                deployments(tags, deployment.operation()).increment();
            }
        });
    }

    /** Prometheus sees no increase in a series that begins at one, and a rollback may be the only one of its month. */
    void startAtZero(Tags environment) {
        Deployment.OPERATIONS.forEach(operation -> deployments(environment, operation));
        leadTime(environment);
    }

    @PreDestroy
    void close() throws InterruptedException {
        backlog.close(Duration.ofSeconds(1));
    }

    private Counter deployments(Tags environment, String operation) {
        return Counter.builder("stackgate.deployments")
                .description("Operations that have reached a desired branch")
                .tags(environment.and("operation", operation))
                .register(registry);
    }

    private Timer leadTime(Tags environment) {
        return Timer.builder("stackgate.lead.time")
                .description("From a Release's making, or else a source commit, to the desired branch")
                .tags(environment)
                .serviceLevelObjectives(BUCKETS)
                .register(registry);
    }
}
