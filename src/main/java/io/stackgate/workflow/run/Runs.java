package io.stackgate.workflow.run;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.kinds.effect.Command;
import io.stackgate.outside.process.DaemonThreads;
import io.stackgate.project.Project;
import io.stackgate.project.roles.Caller;
import io.stackgate.project.roles.Role;
import io.stackgate.project.roles.Scope;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Starts Runs in the background, one at a time for each environment, and says how they stand. */
@Component
public final class Runs implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Runs.class);
    private static final int QUEUED = 16;
    private static final int SECONDS_TO_STOP = 20;

    private record RunName(Project project, String environment, String id) {}

    private final RunArchive archive;
    private final RunExecutor executor;
    private final Clock clock;
    private final ApplicationEventPublisher events;
    private final Map<String, ActiveRun> active = new ConcurrentHashMap<>();
    private final Executor threads = DaemonThreads.named("run");
    /** Of Runs that have ended, so that a list need not read their Units again. */
    private final Cache<RunName, RunSummary> summaries =
            Caffeine.newBuilder().maximumSize(10_000).executor(Runnable::run).build();

    private boolean closed;

    Runs(RunArchive archive, RunExecutor executor, Clock clock, ApplicationEventPublisher events) {
        this.events = events;
        this.archive = archive;
        this.executor = executor;
        this.clock = clock;
    }

    public Run start(Project project, String environment, RunRequest request) {
        request.caller().requireSomewhere(Role.SUBMITTER, Scope.of(project.name(), environment));
        request.authorize(project.latest().environment(environment));
        Instant now = clock.instant();
        String id = RunArchive.newId(now);
        ActiveRun run = new ActiveRun(
                id,
                project,
                environment,
                request,
                project.settings().environment(environment),
                new RunLog(archive.log(project, environment, id)),
                now);
        CompletableFuture<?> turn = enqueue(run);
        Run queued = run.view();
        try {
            archive.save(project, queued);
        } catch (RuntimeException e) {
            forget(run, queued);
            throw e;
        }
        CompletableFuture<Void> unused = turn.thenRun(() -> threads.execute(() -> execute(run)));
        return queued;
    }

    /** What it returns is complete once every earlier Run of the environment has ended. */
    private synchronized CompletableFuture<?> enqueue(ActiveRun run) {
        if (closed) {
            throw new Problem(
                    ErrorCode.BUSY, "This instance is stopping. Start the Run on another, or when it is back.");
        }
        List<ActiveRun> ahead = active.values().stream()
                .filter(other ->
                        other.project() == run.project() && other.environment().equals(run.environment()))
                .toList();
        if (ahead.size() > QUEUED) {
            throw new Problem(
                    ErrorCode.BUSY,
                    "More than " + QUEUED + " Runs are waiting in " + run.environment()
                            + ". Try again when one has ended.");
        }
        active.put(run.id(), run);
        return allEnded(ahead);
    }

    private static CompletableFuture<Void> allEnded(List<ActiveRun> runs) {
        return CompletableFuture.allOf(runs.stream().map(ActiveRun::ended).toArray(CompletableFuture<?>[]::new));
    }

    /** One that is neither running nor has ended was cut off when the service last stopped. */
    public Run get(Project project, String environment, String id) {
        return running(project, environment, id)
                .map(ActiveRun::view)
                .or(() -> archive.find(project, environment, id)
                        .map(run -> run.hasEnded()
                                ? run
                                : run.ended(
                                        Run.Result.FAILED,
                                        "The service stopped while it ran. Its log tells how far it came.",
                                        run.createdAt())))
                .orElseThrow(() -> Problem.notFound(
                        "This instance has no Run " + Wording.quote(id) + " in " + Wording.quote(environment)
                                + ". Only the latest are kept, each by the instance that ran it."));
    }

    /** Newest first. */
    public List<RunSummary> list(Project project, String environment, int limit) {
        return archive.ids(project, environment).stream()
                .limit(limit)
                .flatMap(id -> new Faults().attempt(() -> summary(project, environment, id)).stream())
                .toList();
    }

    /** The Run once it has ended, or as it is when the time is up. */
    public Run await(Project project, String environment, String id, Duration time) {
        return running(project, environment, id)
                .map(run -> run.ended()
                        .thenApply(Optional::of)
                        .completeOnTimeout(Optional.empty(), time.toMillis(), TimeUnit.MILLISECONDS)
                        .join()
                        .orElseGet(run::view))
                .orElseGet(() -> get(project, environment, id));
    }

    /** The log from an offset in bytes, so that a client can follow it. */
    public byte[] log(Project project, String environment, String id, long offset) {
        Path file =
                archive.log(project, environment, get(project, environment, id).id());
        byte[] all = Files.exists(file) ? Uncheck.get(() -> Files.readAllBytes(file)) : new byte[0];
        return Arrays.copyOfRange(all, (int) Math.min(offset, all.length), all.length);
    }

    /** Whoever could have started the same Run may cancel it. It ends once its programs have. */
    public Run cancel(Project project, String environment, String id, Caller caller) {
        caller.requireSomewhere(Role.SUBMITTER, Scope.of(project.name(), environment));
        running(project, environment, id).ifPresent(run -> {
            if (!run.request().caller().person().is(caller.person())) {
                caller.require(
                        Role.SUBMITTER,
                        Scope.of(project.name(), environment)
                                .inPartition(run.request().partition()));
            }
            run.log().line("Cancelled by " + caller.person().name() + ".");
            cancel(run);
        });
        return await(project, environment, id, Duration.ofSeconds(SECONDS_TO_STOP));
    }

    /** Cancels every Run, and gives them the time to release their leases. That comes first when the service stops, so that requests which wait for a Run are still answered. */
    @Override
    @EventListener(ContextClosedEvent.class)
    public void close() {
        synchronized (this) {
            if (closed) {
                return;
            }
            closed = true;
        }
        List<ActiveRun> runs = List.copyOf(active.values());
        runs.forEach(this::cancel);
        // They share the time, or a few stubborn ones would use up what the requests in flight need.
        allEnded(runs)
                .completeOnTimeout(null, Command.TIME_TO_SAVE.toSeconds() + SECONDS_TO_STOP, TimeUnit.SECONDS)
                .join();
    }

    private void cancel(ActiveRun run) {
        if (run.cancel()) {
            end(run, null);
        }
    }

    private void execute(ActiveRun run) {
        if (!run.start()) {
            return;
        }
        String failure = "The service failed. The cause is in its log.";
        try {
            executor.execute(run);
            failure = null;
        } catch (Problem problem) {
            failure = problem.detail();
        } catch (RuntimeException e) {
            LOG.error("Run {} failed", run.id(), e);
        } finally {
            end(run, failure);
        }
    }

    private void end(ActiveRun run, @Nullable String failure) {
        Run ended = run.end(failure, clock.instant());
        try {
            archive.save(run.project(), ended);
            events.publishEvent(new RunEnded(run.project(), ended, run.request().automatic()));
        } finally {
            forget(run, ended);
        }
    }

    private void forget(ActiveRun run, Run last) {
        active.remove(run.id());
        run.ended().complete(last);
    }

    private RunSummary summary(Project project, String environment, String id) {
        return running(project, environment, id)
                .map(run -> run.view().summary())
                .orElseGet(() -> summaries.get(
                        new RunName(project, environment, id),
                        unused -> get(project, environment, id).summary()));
    }

    private Optional<ActiveRun> running(Project project, String environment, String id) {
        return Optional.ofNullable(active.get(id))
                .filter(run -> run.project() == project && run.environment().equals(environment));
    }
}
