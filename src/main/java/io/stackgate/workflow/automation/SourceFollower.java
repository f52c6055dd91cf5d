package io.stackgate.workflow.automation;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import io.stackgate.base.document.Digest;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.app.App;
import io.stackgate.model.app.AppDocument;
import io.stackgate.model.app.AppInputs;
import io.stackgate.model.manifest.ImageReference;
import io.stackgate.outside.oci.Unreachable;
import io.stackgate.project.BackgroundTask;
import io.stackgate.project.Project;
import io.stackgate.project.Projects;
import io.stackgate.project.Snapshot;
import io.stackgate.workflow.app.AppObstacles;
import io.stackgate.workflow.app.ImageLookup;
import io.stackgate.workflow.app.ReleaseMaker;
import io.stackgate.workflow.write.releases.ReleaseLog;
import io.stackgate.workflow.write.releases.ReleaseOrder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Makes a Release unasked, for an App with an auto environment, when a file that it reads or an image that it follows has moved. */
@Component
public final class SourceFollower {
    private record Named(Project project, String app) {}

    /** What reading an App's files at a commit came to. */
    private record Reading(
            Revision head,
            @Nullable Digest inputs,
            @Nullable Problem fault) {}

    private final Projects projects;
    private final ReleaseMaker maker;
    private final ImageLookup registries;
    private final AppObstacles obstacles;

    /** One for each set of registries, so that one which is down holds up only the Apps that follow it. */
    private final Map<Set<String>, BackgroundTask> tasks = new ConcurrentHashMap<>();

    private final Map<Named, Reading> readings = new ConcurrentHashMap<>();

    /** A refusal that is the App's own doing is not tried again, and so not rendered again, until something has moved. */
    private final Map<Named, List<Object>> refused = new ConcurrentHashMap<>();

    private final BackgroundTask waking = new BackgroundTask(
            "Following Apps",
            project ->
                    groupsOf(project).keySet().forEach(hosts -> taskFor(hosts).request(project)));

    SourceFollower(Projects projects, ReleaseMaker maker, ImageLookup registries, AppObstacles obstacles) {
        this.projects = projects;
        this.maker = maker;
        this.registries = registries;
        this.obstacles = obstacles;
    }

    @Scheduled(
            initialDelayString = "${stackgate.poll-interval:15s}",
            fixedDelayString = "${stackgate.registry-poll-interval:${stackgate.poll-interval:15s}}")
    void wakeAll() {
        projects.all().forEach(this::wake);
    }

    /** Has the project looked at soon, and does not wait for that. */
    public void wake(Project project) {
        waking.request(project);
    }

    /** Looks at all Apps, on the caller's thread. */
    public void look(Project project) {
        groupsOf(project).keySet().forEach(hosts -> look(project, hosts));
    }

    private BackgroundTask taskFor(Set<String> hosts) {
        return tasks.computeIfAbsent(
                hosts, unused -> new BackgroundTask("Following Apps", project -> look(project, hosts)));
    }

    private static Map<Set<String>, List<App>> groupsOf(Project project) {
        return project.settings().worker()
                ? Map.of()
                : project.known()
                        .apps()
                        .valid()
                        .filter(app -> app.environments().stream().anyMatch(app::isAuto))
                        .collect(groupingBy(
                                app -> followed(app).map(ImageLookup::hostOf).collect(toSet())));
    }

    private static Stream<AppDocument.Image> followed(App app) {
        return app.images().stream().filter(image -> image.follow() != null);
    }

    private void look(Project project, Set<String> hosts) {
        Set<String> unreachable = new HashSet<>();
        for (App listed : groupsOf(project).getOrDefault(hosts, List.of())) {
            Snapshot snapshot = project.known();
            try {
                snapshot.apps().find(listed.name()).ifPresent(app -> consider(snapshot, app, unreachable));
            } catch (Problem problem) {
                obstacles.note(project, listed.name(), "", problem);
            }
        }
    }

    /** The record is read before the registry is asked, so an answer is never older than what it would replace. */
    private void consider(Snapshot snapshot, App app, Set<String> unreachable) {
        Project project = snapshot.project();
        Named name = new Named(project, app.name());
        ReleaseOrder before = ReleaseLog.of(snapshot).order(app.name());
        Digest inputs = inputsOf(name, snapshot, app);
        Map<String, ImageReference> images = new TreeMap<>();
        List<Problem> trouble = new ArrayList<>();
        followed(app).forEach(image -> {
            try {
                if (unreachable.contains(ImageLookup.hostOf(image))) {
                    trouble.add(new Problem(
                            ErrorCode.BUSY,
                            "The registry " + ImageLookup.hostOf(image)
                                    + " cannot be reached. It is asked again at the next poll."));
                } else {
                    registries.follow(project, app, image).ifPresent(found -> images.put(image.repository(), found));
                }
            } catch (Problem problem) {
                trouble.add(problem);
                if (problem.members() instanceof Unreachable) {
                    unreachable.add(ImageLookup.hostOf(image));
                }
            }
        });
        ReleaseMaker.Sighting seen = new ReleaseMaker.Sighting(before, inputs, images);
        List<Object> situation = List.of(seen, snapshot.requireSourceHead());
        if (situation.equals(refused.get(name))) {
            return;
        }
        // Without an answer, a first Release would get what the manifests say, and not what is followed.
        if (seen.isNews() && (trouble.isEmpty() || before.count() > 0)) {
            try {
                maker.follow(snapshot, app, seen);
            } catch (Problem problem) {
                if (problem.code() == ErrorCode.INVALID && !(problem.members() instanceof ImageLookup.NotPushed)) {
                    refused.put(name, situation);
                }
                throw problem;
            }
        }
        if (!trouble.isEmpty()) {
            throw trouble.get(0);
        }
        obstacles.clear(project, app.name(), "");
    }

    private Digest inputsOf(Named name, Snapshot snapshot, App app) {
        Revision head = snapshot.requireSourceHead();
        Reading reading = readings.get(name);
        if (reading == null || !reading.head.equals(head)) {
            try {
                reading = new Reading(
                        head,
                        AppInputs.of(app, snapshot.objects().tree(head), name.project.catalog())
                                .digest(),
                        null);
            } catch (Problem fault) {
                reading = new Reading(head, null, fault);
            }
            readings.put(name, reading);
        }
        if (reading.inputs == null) {
            throw requireNonNull(reading.fault);
        }
        return reading.inputs;
    }
}
