package io.stackgate.workflow.automation;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.resource.Family;
import io.stackgate.model.state.DesiredState;
import io.stackgate.model.state.IndexQuery;
import io.stackgate.model.state.ObservedState;
import io.stackgate.outside.git.Commit;
import io.stackgate.outside.git.ObjectStore;
import io.stackgate.outside.git.Refs;
import io.stackgate.project.BackgroundTask;
import io.stackgate.project.CacheKey;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Project;
import io.stackgate.project.Projects;
import io.stackgate.project.Snapshot;
import io.stackgate.project.roles.Caller;
import io.stackgate.workflow.review.DueChanges;
import io.stackgate.workflow.run.RunEnded;
import io.stackgate.workflow.write.Finalize;
import io.stackgate.workflow.write.Operation;
import io.stackgate.workflow.write.Reproject;
import io.stackgate.workflow.write.Write;
import io.stackgate.workflow.write.WritePipeline;
import io.stackgate.workflow.write.proof.Trailers;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.event.EventListener;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Looks at each project every so often, and when its Git host calls. Receipts that were pushed with Git get their reprojection, and
 * Changes that were merged on the Git host or have become due are ended.
 */
@Component
public final class ProjectPoller {

    private static final Logger LOG = LoggerFactory.getLogger(ProjectPoller.class);
    private static final int LONGEST_CATCH_UP = 1000;

    private final Projects projects;
    private final WritePipeline pipeline;
    private final DueChanges due;
    private final SourceFollower follower;
    private final BranchTidying tidying;
    private static final CacheKey<Progress> PROGRESS = new CacheKey<>();
    private final BackgroundTask polling = new BackgroundTask("Polling", this::poll);

    /**
     * How far an observed branch has been followed up.
     *
     * @param caughtUp whether that includes what was pushed before this instance started
     */
    private record Progress(Optional<Revision> upTo, boolean caughtUp) {}

    ProjectPoller(
            Projects projects, WritePipeline pipeline, DueChanges due, SourceFollower follower, BranchTidying tidying) {
        this.tidying = tidying;
        this.follower = follower;
        this.projects = projects;
        this.pipeline = pipeline;
        this.due = due;
    }

    @Scheduled(
            initialDelayString = "${stackgate.poll-interval:15s}",
            fixedDelayString = "${stackgate.poll-interval:15s}")
    void wakeAll() {
        projects.spread(this::wake);
    }

    /** Has the project looked at soon, and does not wait for that. */
    public void wake(Project project) {
        polling.request(project);
    }

    /** A repository that Stackgate has never been asked about, nor written to, is only mirrored. */
    public void poll(Project project) {
        Refs refs;
        try {
            Optional<Revision> before = project.known().sourceHead();
            refs = project.authority().latest();
            if (!before.equals(project.known().sourceHead())) {
                follower.wake(project);
            }
        } catch (Problem loggedByTheMirror) {
            return;
        }
        if (project.settings().worker()
                || (project.firstSeen().isEmpty()
                        && refs.branches("").values().stream().noneMatch(project.objects()::isOurs))) {
            return;
        }
        Snapshot found = project.at(refs);
        Refs first = project.firstSeen().orElseThrow();
        if (found.sourceHead().isEmpty()) {
            return;
        }
        // A rollback that has waited goes ahead of the reprojections that have.
        due.settle(found);
        logFailure(project.name(), () -> tidying.tidy(project.known()));
        Snapshot now = project.known();
        for (String name : now.controls().names()) {
            String where = project.name() + "/" + name;
            logFailure(where, () -> {
                EnvironmentState state = now.environment(name);
                if (pipeline.closure(state).isOpen()) {
                    // Evidence that cannot be taken up is no reason to leave a deletion unfinished.
                    logFailure(where, () -> followUp(state, first));
                    finishDeletions(state);
                }
            });
        }
    }

    /** A Run releases leases, and with that may have made a Change due. */
    @EventListener
    void afterRun(RunEnded ended) {
        due.settle(ended.project().known());
    }

    /**
     * Progress is noted only when the work is done, so that a held lease or a refused push is tried again. Catching up
     * waits for the second look, to leave a project that has just been connected to the request that came for it.
     */
    private void followUp(EnvironmentState state, Refs first) {

        Progress before = state.caches().find(PROGRESS).orElse(null);
        Optional<Revision> atStart = first.branch(state.environment().observedRef());
        if (before != null && !before.caughtUp()) {
            reproject(state, lastFollowedUp(state, atStart), atStart);
        }
        reproject(state, before == null ? atStart : before.upTo(), state.observedRevision());
        state.caches().put(PROGRESS, new Progress(state.observedRevision(), before != null));
    }

    private void reproject(EnvironmentState state, Optional<Revision> from, Optional<Revision> to) {
        ObjectStore objects = state.snapshot().objects();
        if (to.stream()
                .flatMap(objects::history)
                .takeWhile(commit -> !from.equals(Optional.of(commit.revision())))
                .allMatch(commit -> isFollowedUp(objects, commit))) {
            return;
        }
        Function<Optional<Revision>, ObservedState> at =
                revision -> state.observed().at(revision.map(objects::tree).orElseGet(objects::emptyTree));
        Set<String> consumers =
                Reproject.consumers(state.desired(), at.apply(from).changedIn(at.apply(to)));
        try {
            if (!consumers.isEmpty()) {
                submit(state, Reproject.ofStacks(consumers));
            }
        } catch (Problem problem) {
            if (problem.code() != ErrorCode.INVALID && problem.code() != ErrorCode.NOT_CERTIFIED) {
                throw problem;
            }
            LOG.warn(
                    "The Stacks of {} cannot take up new evidence until they are corrected: {}",
                    state.name(),
                    Wording.oneLine(problem.detail()));
        }
    }

    private static Optional<Revision> lastFollowedUp(EnvironmentState state, Optional<Revision> head) {
        ObjectStore objects = state.snapshot().objects();
        return head.stream()
                .flatMap(objects::history)
                .limit(LONGEST_CATCH_UP)
                .filter(commit -> isFollowedUp(objects, commit))
                .map(Commit::revision)
                .findFirst();
    }

    /** What the service has recorded itself was reprojected in the same push. */
    private static boolean isFollowedUp(ObjectStore objects, Commit commit) {
        return commit.message().trailer(Trailers.REPROJECTED).isPresent() && objects.isOurs(commit.revision());
    }

    /** Finishes the deletions whose teardown a worker or gitopsctr has proven. */
    private void finishDeletions(EnvironmentState state) {
        DesiredState desired = state.desired();
        if (!state.observed().tree().isEmpty()
                && desired.select(IndexQuery.DELETING).stream()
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
