package io.stackgate.server.hosts;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Caffeine;
import io.stackgate.base.tree.Revision;
import io.stackgate.outside.hosts.GitHost;
import io.stackgate.project.BackgroundTask;
import io.stackgate.project.BranchesMoved;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.EventQueue;
import io.stackgate.project.Project;
import io.stackgate.project.Projects;
import io.stackgate.project.Snapshot;
import io.stackgate.workflow.app.CarriedCommits;
import io.stackgate.workflow.write.proof.Trailers;
import jakarta.annotation.PreDestroy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.context.event.EventListener;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Marks each merged commit with the environments that it has reached. While the host is down, the marks wait in memory. */
@Component
final class CommitStatuses {
    private static final int MOST_WAITING = 2000;

    private record Mark(Revision commit, String context) {}

    private final Projects projects;
    private final PublicLinks links;
    private final EventQueue backlog = new EventQueue("commit-statuses");
    private final Map<Project, Map<Mark, GitHost.Status>> waiting = new ConcurrentHashMap<>();
    private final BackgroundTask sending = new BackgroundTask("Sending commit statuses", this::send);

    CommitStatuses(Projects projects, PublicLinks links) {
        this.projects = projects;
        this.links = links;
    }

    @EventListener
    void on(BranchesMoved push) {
        if (push.project().host().isPresent()) {
            backlog.add(push.project(), () -> note(push));
        }
    }

    @Scheduled(
            initialDelayString = "${stackgate.poll-interval:15s}",
            fixedDelayString = "${stackgate.poll-interval:15s}")
    void sendAll() {
        projects.all().stream().filter(waiting::containsKey).forEach(sending::request);
    }

    @PreDestroy
    void close() throws InterruptedException {
        backlog.close(Duration.ofSeconds(1));
    }

    private void note(BranchesMoved push) {
        Snapshot after = new Snapshot(push.project(), push.after());
        Map<Mark, GitHost.Status> marks = waiting.computeIfAbsent(
                push.project(),
                unused -> Caffeine.newBuilder()
                        .maximumSize(MOST_WAITING)
                        .executor(Runnable::run)
                        .<Mark, GitHost.Status>build()
                        .asMap());
        after.controls().declared().stream()
                .filter(environment -> !push.before()
                        .branch(environment.desiredRef())
                        .equals(push.after().branch(environment.desiredRef())))
                .forEach(environment -> {
                    EnvironmentState now = after.environment(environment.name());
                    EnvironmentState then = new Snapshot(push.project(), push.before()).environment(environment.name());
                    String context = "stackgate/" + environment.name();
                    String link = links.to(
                                    push.project(),
                                    "environments/" + environment.name() + "/history/"
                                            + now.desiredRevision().orElseThrow())
                            .orElse(null);
                    if (rollsBack(then, now)) {
                        CarriedCommits.between(now, then)
                                .forEach(commit -> marks.put(
                                        new Mark(commit, context),
                                        new GitHost.Status(
                                                context,
                                                GitHost.State.FAILURE,
                                                "Rolled back in " + environment.name(),
                                                link)));
                    }
                    CarriedCommits.between(then, now)
                            .forEach(commit -> marks.put(
                                    new Mark(commit, context),
                                    new GitHost.Status(
                                            context,
                                            GitHost.State.SUCCESS,
                                            "In the desired state of " + environment.name(),
                                            link)));
                });
        sending.request(push.project());
    }

    /** One push can bring several commits. */
    private static boolean rollsBack(EnvironmentState then, EnvironmentState now) {
        return now.desiredRevision().stream()
                .flatMap(now.snapshot().objects()::history)
                .takeWhile(commit -> !then.desiredRevision().equals(Optional.of(commit.revision())))
                .anyMatch(
                        commit -> commit.message().trailer(Trailers.ROLLBACK_TO).isPresent());
    }

    /** In any order, so that one which the host refuses for good does not hold up the others for good. */
    private void send(Project project) {
        Map<Mark, GitHost.Status> marks = requireNonNull(waiting.get(project));
        List<Map.Entry<Mark, GitHost.Status>> due =
                new ArrayList<>(Map.copyOf(marks).entrySet());
        Collections.shuffle(due);
        for (Map.Entry<Mark, GitHost.Status> mark : due) {
            project.host().orElseThrow().setStatus(mark.getKey().commit, mark.getValue());
            marks.remove(mark.getKey(), mark.getValue());
        }
    }
}
