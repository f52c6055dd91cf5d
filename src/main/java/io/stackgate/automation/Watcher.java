package io.stackgate.automation;

import io.stackgate.change.Finalize;
import io.stackgate.change.Operation;
import io.stackgate.change.Pipeline;
import io.stackgate.change.Reproject;
import io.stackgate.change.Trailers;
import io.stackgate.change.Write;
import io.stackgate.git.ObjectStore;
import io.stackgate.git.Refs;
import io.stackgate.problem.Problem;
import io.stackgate.problem.Wording;
import io.stackgate.project.Caller;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Project;
import io.stackgate.project.Projects;
import io.stackgate.project.Snapshot;
import io.stackgate.resource.Address;
import io.stackgate.resource.DesiredState;
import io.stackgate.resource.Family;
import io.stackgate.resource.Selection;
import io.stackgate.review.Changes;
import io.stackgate.tree.Revision;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Looks at the projects that are in use every so often. Receipts that were pushed with Git get their reprojection, and
 * Changes that were merged on the Git host or have become due are ended.
 */
@Component
public final class Watcher {
    private static final Logger LOG = LoggerFactory.getLogger(Watcher.class);

    private final Projects projects;
    private final Pipeline pipeline;
    private final Changes changes;
    private final Map<Project, Refs> seen = new HashMap<>();

    Watcher(Projects projects, Pipeline pipeline, Changes changes) {
        this.projects = projects;
        this.pipeline = pipeline;
        this.changes = changes;
    }

    @Scheduled(
            initialDelayString = "${stackgate.poll-interval:15s}",
            fixedDelayString = "${stackgate.poll-interval:15s}")
    public synchronized void poll() {
        for (Project project : projects.visibleTo(Caller.SERVICE)) {
            project.firstSeen()
                    .filter(unused -> !project.settings().worker())
                    .ifPresent(first ->
                            logFailure(project.name(), () -> poll(project, seen.getOrDefault(project, first))));
        }
    }

    private void poll(Project project, Refs before) {
        Snapshot now = project.latest();
        if (now.sourceHead().isEmpty()) {
            return;
        }
        for (String name : now.controls().names()) {
            logFailure(project.name() + "/" + name, () -> reproject(now.environment(name), before));
            logFailure(project.name() + "/" + name, () -> finishDeletions(now.environment(name)));
        }
        changes.pending(now, Caller.SERVICE);
        seen.put(project, now.refs());
    }

    /** What the service has recorded itself was reprojected in the same push. */
    private void reproject(EnvironmentState state, Refs before) {
        ObjectStore objects = state.snapshot().objects();
        Optional<Revision> earlier = before.branch(state.environment().observedRef());
        boolean pushed = state.observedRevision().stream()
                .flatMap(objects::history)
                .takeWhile(commit -> !earlier.equals(Optional.of(commit.revision())))
                .anyMatch(commit ->
                        commit.message().trailer(Trailers.REPROJECTED).isEmpty() || !objects.isOurs(commit.revision()));
        if (pushed) {
            List<Address> producers = List.copyOf(state.observed()
                    .at(objects.tree(before, state.environment().observedRef()))
                    .changedIn(state.observed()));
            Set<String> consumers = Reproject.consumers(state.desired(), producers);
            if (!consumers.isEmpty()) {
                submit(state, Reproject.ofStacks(consumers));
            }
        }
    }

    /** Finishes the deletions whose teardown a worker or gitopsctr has proven. */
    private void finishDeletions(EnvironmentState state) {
        DesiredState desired = state.desired();
        if (!state.observed().tree().isEmpty()
                && desired.select(Selection.DELETING).stream()
                        .anyMatch(id -> id.family() == Family.UNIT
                                && state.observed()
                                        .provesTeardown(desired.unit(id.address())
                                                .orElseThrow()
                                                .value()))) {
            submit(state, new Finalize(List.of()));
        }
    }

    private void submit(EnvironmentState state, Operation operation) {
        pipeline.submit(state.project(), Write.of(state.name(), Caller.SERVICE, operation));
    }

    private static void logFailure(String where, Runnable work) {
        try {
            work.run();
        } catch (Problem problem) {
            LOG.warn("Following up on {} failed: {}", where, Wording.oneLine(problem.detail()));
        }
    }
}
