package io.stackgate.server.notification;

import io.stackgate.project.BranchesMoved;
import io.stackgate.project.EventQueue;
import io.stackgate.project.Project;
import io.stackgate.project.Projects;
import io.stackgate.project.Snapshot;
import io.stackgate.workflow.review.ChangeLog;
import io.stackgate.workflow.run.RunEnded;
import io.stackgate.workflow.write.releases.AppMove;
import jakarta.annotation.PreDestroy;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/**
 * Turns this instance's pushes and Runs into notifications. Only one instance can move a branch or carry out a Run, so
 * replicas need no agreement on who tells of it.
 */
@Component
final class Notifier {
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    private final NotificationBodies bodies;
    private final Clock clock;
    private final ApplicationEventPublisher events;
    private final EventQueue backlog = new EventQueue("notifications");
    private final RunNews runNews = new RunNews();
    private final Map<Project, List<Outbox>> outboxes = new ConcurrentHashMap<>();

    Notifier(
            Projects projects,
            @Value("${stackgate.public-url:}") String publicUrl,
            Clock clock,
            ApplicationEventPublisher events) {
        this.bodies = new NotificationBodies(Optional.of(publicUrl)
                .filter(url -> !url.isBlank())
                .map(url -> Receiver.webUrl("stackgate.public-url", url)));
        this.clock = clock;
        this.events = events;
        // A bad setting stops the start, and not the first notification.
        projects.all().forEach(this::outboxesOf);
    }

    @EventListener
    void on(BranchesMoved push) {
        if (ChangeLog.isTouchedBy(push)) {
            tell(push.project(), () -> ChangeNews.of(push, clock.instant()));
        }
        if (AppMove.mayBeIn(push)) {
            tell(push.project(), () -> AppNews.of(push, clock.instant()));
        }
    }

    @EventListener
    void on(RunEnded ended) {
        Snapshot snapshot = ended.project().known();
        tell(ended.project(), () -> runNews.of(ended, snapshot));
    }

    @PreDestroy
    void close() throws InterruptedException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        backlog.close(PATIENCE);
        for (Outbox outbox : outboxes.values().stream().flatMap(List::stream).toList()) {
            outbox.close(deadline);
        }
    }

    private void tell(Project project, Supplier<List<Notification>> news) {
        if (!project.settings().notifications().isEmpty()) {
            backlog.add(
                    project,
                    () -> news.get()
                            .forEach(
                                    notification -> outboxesOf(project).forEach(outbox -> outbox.offer(notification))));
        }
    }

    private List<Outbox> outboxesOf(Project project) {
        return outboxes.computeIfAbsent(
                project,
                unused -> project.settings().notifications().entrySet().stream()
                        .map(named -> new Receiver(project.name(), named.getKey(), named.getValue()))
                        .map(receiver -> new Outbox(receiver, bodies, clock, events::publishEvent))
                        .toList());
    }
}
