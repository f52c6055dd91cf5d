package io.stackgate.server.metrics;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.stackgate.project.BranchesMoved;
import io.stackgate.project.EventQueue;
import io.stackgate.project.Project;
import io.stackgate.workflow.write.releases.AppMove;
import io.stackgate.workflow.write.releases.CheckLog;
import jakarta.annotation.PreDestroy;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Releases and deployments by App. Each is counted by the one instance that pushed it. */
@Component
final class AppMeters {
    private static final int APPS_WITH_SERIES = 200;
    private static final String OTHERS = "(other)";

    private final MeterRegistry registry;
    private final EnvironmentLabels labels;
    private final Map<Project, Set<String>> named = new ConcurrentHashMap<>();
    private final EventQueue backlog = new EventQueue("app-metrics");

    AppMeters(MeterRegistry registry, EnvironmentLabels labels) {
        this.registry = registry;
        this.labels = labels;
    }

    @EventListener
    void on(BranchesMoved push) {
        if (AppMove.mayBeIn(push)) {
            backlog.add(push.project(), () -> count(push));
        }
    }

    @PreDestroy
    void close() throws InterruptedException {
        backlog.close(Duration.ofSeconds(1));
    }

    private void count(BranchesMoved push) {
        Project project = push.project();
        AppMove.releasesIn(push)
                .forEach(release -> Counter.builder("stackgate.app.releases")
                        .description("Releases that were made")
                        .tags("project", project.name(), "app", labelOf(project, release.app()))
                        .register(registry)
                        .increment());
        CheckLog.endedBy(push)
                .forEach(ended -> Counter.builder("stackgate.app.checks")
                        .description("Attempts at checks that have ended")
                        .tags(labels.of(project)
                                .tags(ended.environment())
                                .and(
                                        "app",
                                        labelOf(project, ended.app()),
                                        "result",
                                        ended.attempt().state().toString()))
                        .register(registry)
                        .increment());
        for (AppMove move : AppMove.in(push)) {
            String how = move.stay().restored() ? "rollback" : move.stay().hotfix() != null ? "hotfix" : "deploy";
            Tags tags = labels.of(project)
                    .tags(move.environment())
                    .and("app", labelOf(project, move.release().app()));
            Counter.builder("stackgate.app.deployments")
                    .description("Releases that have reached an environment")
                    .tags(tags.and("how", how))
                    .register(registry)
                    .increment();
        }
    }

    private String labelOf(Project project, String app) {
        Set<String> known = named.computeIfAbsent(project, unused -> ConcurrentHashMap.newKeySet());
        return known.contains(app) || (known.size() < APPS_WITH_SERIES && known.add(app)) ? app : OTHERS;
    }
}
