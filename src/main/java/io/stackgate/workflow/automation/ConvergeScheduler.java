package io.stackgate.workflow.automation;

import static java.util.Objects.requireNonNull;

import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Revision;
import io.stackgate.outside.process.SteadyClock;
import io.stackgate.project.BackgroundTask;
import io.stackgate.project.CacheKey;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Project;
import io.stackgate.project.Projects;
import io.stackgate.project.roles.Caller;
import io.stackgate.project.settings.EnvironmentSettings;
import io.stackgate.workflow.run.LeaseKeeper;
import io.stackgate.workflow.run.Run;
import io.stackgate.workflow.run.RunRequest;
import io.stackgate.workflow.run.Runs;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Converges and verifies the environments that are set to, and frees the leases that a crash has left behind. */
@Component
public final class ConvergeScheduler {
    private static final Logger LOG = LoggerFactory.getLogger(ConvergeScheduler.class);
    private static final CacheKey<Course> COURSE = new CacheKey<>();
    private static final Duration FIRST_RETRY = Duration.ofSeconds(10);
    private static final Duration LAST_RETRY = Duration.ofMinutes(15);

    private final Projects projects;
    private final Runs runs;
    private final LeaseKeeper leasing;
    private final Clock clock;
    private final SteadyClock steady;

    private final BackgroundTask checking = new BackgroundTask("Converging", this::check);

    /** What is known of one environment. */
    private static final class Course {
        @Nullable
        String run;

        @Nullable
        Revision converged;

        Instant retryAt = Instant.MAX;
        Duration backoff = FIRST_RETRY;
        Instant verifiedAt = Instant.EPOCH;
        Instant quietUntil = Instant.EPOCH;
    }

    public ConvergeScheduler(Projects projects, Runs runs, LeaseKeeper leasing, Clock clock, SteadyClock steady) {
        this.steady = steady;
        this.projects = projects;
        this.runs = runs;
        this.leasing = leasing;
        this.clock = clock;
    }

    @Scheduled(
            initialDelayString = "${stackgate.converge-check-interval:2s}",
            fixedDelayString = "${stackgate.converge-check-interval:2s}")
    void checkAll() {
        projects.visibleTo(Caller.SERVICE).stream()
                .filter(project -> !project.settings().environments().isEmpty())
                .forEach(checking::request);
    }

    public void check(Project project) {
        project.settings().environments().forEach((name, settings) -> check(project, name, settings));
    }

    public void check(Project project, String environment, EnvironmentSettings settings) {
        Course course = project.caches(environment).get(COURSE, Course::new);
        try {
            if (!steady.now().isBefore(course.quietUntil) && isIdle(project, environment, course)) {
                leasing.freeAbandoned(project, environment);
                startWhatIsDue(project.recent().environment(environment), settings, course);
            }
        } catch (Problem | UncheckedIOException failure) {
            course.quietUntil = steady.now().plus(Duration.ofMinutes(1));
            LOG.warn(
                    "{}/{} cannot be looked after just now: {}",
                    project.name(),
                    environment,
                    Wording.oneLine(String.valueOf(failure.getMessage())));
        }
    }

    /** What failed or still waits is tried again, ever less often, since its cause may lie outside Git. */
    private boolean isIdle(Project project, String environment, Course course) {
        String id = course.run;
        course.run = null;
        if (id == null) {
            return true;
        }
        Run run = runs.get(project, environment, id);
        if (!run.hasEnded()) {
            course.run = id;
            return false;
        }
        if (run.type() == RunRequest.Type.CONVERGE) {
            boolean settled = run.result() == Run.Result.CLEAN || run.result() == Run.Result.CANCELLED;
            // A cancelled Run has seen what came meanwhile, but not delivered it.
            if (run.desiredRevision() != null && run.result() != Run.Result.CANCELLED) {
                course.converged = run.desiredRevision();
            }
            Duration left = Duration.between(
                    clock.instant(), requireNonNull(run.endedAt()).plus(course.backoff));
            course.retryAt = settled ? Instant.MAX : steady.now().plus(Collections.min(List.of(left, course.backoff)));
            course.backoff =
                    settled ? FIRST_RETRY : Collections.min(List.of(course.backoff.multipliedBy(2), LAST_RETRY));
        }
        return true;
    }

    /** The course is advanced only once a Run has started, so that one which is refused stays due. */
    private void startWhatIsDue(EnvironmentState state, EnvironmentSettings settings, Course course) {
        Instant now = steady.now();
        Revision head = state.desiredRevision().orElse(null);
        if (head == null) {
            return;
        }
        // Leases may be kept on the desired branch, so a new head alone is no change.
        boolean changed = course.converged == null
                || !state.withDesired(course.converged)
                        .desired()
                        .changedIn(state.desired())
                        .isEmpty();
        if (settings.autoConverge() && (changed || !now.isBefore(course.retryAt))) {
            course.run = start(state, RunRequest.Type.CONVERGE);
            course.backoff = changed ? FIRST_RETRY : course.backoff;
            course.converged = head;
        } else if (settings.verifyInterval() != null
                && !now.isBefore(course.verifiedAt.plus(settings.verifyInterval()))) {
            course.run = start(state, RunRequest.Type.VERIFY);
            course.verifiedAt = now;
        }
    }

    private String start(EnvironmentState state, RunRequest.Type type) {
        return runs.start(state.project(), state.name(), RunRequest.automatic(type))
                .id();
    }
}
