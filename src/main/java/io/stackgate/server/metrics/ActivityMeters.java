package io.stackgate.server.metrics;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import io.stackgate.base.binding.Binder;
import io.stackgate.model.driver.Drivers;
import io.stackgate.model.driver.RenderFinished;
import io.stackgate.model.state.Catalog;
import io.stackgate.outside.git.remote.RemoteExchange;
import io.stackgate.project.OperationFinished;
import io.stackgate.project.Projects;
import io.stackgate.project.RemoteCall;
import io.stackgate.server.notification.NotificationAttempted;
import io.stackgate.workflow.run.Run;
import io.stackgate.workflow.run.RunEnded;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.LongStream;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Counts and times what this instance does, as it happens. */
@Component
final class ActivityMeters {
    private static final Duration[] BUCKETS = LongStream.of(
                    10, 25, 50, 100, 250, 500, 1000, 2500, 5000, 10_000, 30_000, 60_000)
            .mapToObj(Duration::ofMillis)
            .toArray(Duration[]::new);

    private final MeterRegistry registry;
    private final EnvironmentLabels labels;

    ActivityMeters(MeterRegistry registry, EnvironmentLabels labels, Drivers drivers, Projects projects) {
        this.registry = registry;
        this.labels = labels;
        countDocuments(
                drivers.catalog(), "cached", catalog -> catalog.cacheStats().hitCount());
        countDocuments(
                drivers.catalog(), "parsed", catalog -> catalog.cacheStats().missCount());
        projects.all()
                .forEach(project -> project.settings()
                        .notifications()
                        .keySet()
                        .forEach(receiver -> notifications(project.name(), receiver)));
    }

    /** Operations have no label for the environment, which is whatever the caller has written. */
    @EventListener
    void on(OperationFinished performed) {
        Tags tags = Tags.of("project", performed.project(), "operation", performed.operation());
        counter("stackgate.operations", "Requests to change something", tags.and("outcome", performed.outcome()))
                .increment();
        timer("stackgate.operation.duration", "How long they took, with their wait in the queue", tags)
                .record(performed.took());
    }

    @EventListener
    void on(RemoteCall call) {
        RemoteExchange contact = call.contact();
        Tags tags = Tags.of("project", call.project(), "call", Binder.word(contact.kind()));
        counter(
                        "stackgate.git.calls",
                        "Fetches from and pushes to the remote",
                        tags.and("outcome", contact.succeeded() ? "succeeded" : "failed"))
                .increment();
        timer("stackgate.git.duration", "How long fetches and pushes took", tags)
                .record(contact.took());
    }

    @EventListener
    void on(RenderFinished rendering) {
        Tags tags = Tags.of("renderer", rendering.renderer());
        counter("stackgate.renders", "Renders that were asked for", tags.and("result", Binder.word(rendering.result())))
                .increment();
        if (rendering.result() != RenderFinished.Result.CACHED) {
            timer("stackgate.render.duration", "How long those took that were not cached", tags)
                    .record(rendering.took());
        }
    }

    @EventListener
    void on(RunEnded ended) {
        Run run = ended.run();
        Tags tags = labels.of(ended.project())
                .tags(run.environment())
                .and("type", run.type().toString(), "result", String.valueOf(run.result()));
        counter("stackgate.runs", "Runs that have ended", tags).increment();
    }

    @EventListener
    void on(NotificationAttempted attempted) {
        requireNonNull(notifications(attempted.project(), attempted.receiver()).get(attempted.result()))
                .increment();
    }

    /** All results start at zero together, or Prometheus would see no increase in the first loss. */
    private Map<NotificationAttempted.Result, Counter> notifications(String project, String receiver) {
        return Arrays.stream(NotificationAttempted.Result.values())
                .collect(toMap(
                        result -> result,
                        result -> counter(
                                "stackgate.notifications",
                                "Attempts to deliver a notification",
                                Tags.of("project", project, "receiver", receiver, "result", Binder.word(result)))));
    }

    private void countDocuments(Catalog catalog, String result, ToDoubleFunction<Catalog> count) {
        FunctionCounter.builder("stackgate.document.reads", catalog, count)
                .description("Reads of stored documents")
                .tag("result", result)
                .register(registry);
    }

    private Counter counter(String name, String help, Tags tags) {
        return Counter.builder(name).description(help).tags(tags).register(registry);
    }

    private Timer timer(String name, String help, Tags tags) {
        return Timer.builder(name)
                .description(help)
                .tags(tags)
                .serviceLevelObjectives(BUCKETS)
                .register(registry);
    }
}
