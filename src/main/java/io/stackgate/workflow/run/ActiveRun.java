package io.stackgate.workflow.run;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.resource.Address;
import io.stackgate.outside.git.BranchChange;
import io.stackgate.outside.git.TransactionPlan;
import io.stackgate.outside.process.DaemonThreads;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Project;
import io.stackgate.project.settings.EnvironmentSettings;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A Run while it is queued or running. Safe to share between threads. */
final class ActiveRun {
    private static final Executor GIT_WORK = DaemonThreads.named("run-record");

    private final String id;
    private final Project project;
    private final String environment;
    private final RunRequest request;
    private final EnvironmentSettings settings;
    private final RunLog log;
    private final Instant createdAt;
    private final Map<Address, UnitResult> units = new TreeMap<>();
    private final Set<String> warnings = new LinkedHashSet<>();
    private final Set<Thread> inEffect = new HashSet<>();
    private final CompletableFuture<Run> ended = new CompletableFuture<>();
    private boolean started;
    private boolean cancelled;
    private @Nullable Revision desiredRevision;

    ActiveRun(
            String id,
            Project project,
            String environment,
            RunRequest request,
            EnvironmentSettings settings,
            RunLog log,
            Instant createdAt) {
        this.settings = settings;
        this.id = id;
        this.project = project;
        this.environment = environment;
        this.request = request;
        this.log = log;
        this.createdAt = createdAt;
    }

    String id() {
        return id;
    }

    Project project() {
        return project;
    }

    String environment() {
        return environment;
    }

    RunRequest request() {
        return request;
    }

    RunLog log() {
        return log;
    }

    EnvironmentSettings settings() {
        return settings;
    }

    CompletableFuture<Run> ended() {
        return ended;
    }

    /** The live desired branch, as it is now. Nothing else is ever reconciled. */
    EnvironmentState look() {
        EnvironmentState state = project.latest().environment(environment);
        synchronized (this) {
            desiredRevision = state.desiredRevision().orElse(null);
        }
        return state;
    }

    /** Runs a write to the Run's environment. The work may be repeated. */
    <T> T write(Function<EnvironmentState, TransactionPlan<T>> work) {
        return project.write(environment, snapshot -> work.apply(snapshot.environment(environment)));
    }

    /** The same, for one without an answer. */
    void record(Function<EnvironmentState, List<BranchChange>> changes) {
        write(state -> TransactionPlan.of(changes.apply(state)));
    }

    /** Says whether it may start, which it may not once it has been cancelled in the queue. */
    synchronized boolean start() {
        started = !cancelled;
        return started;
    }

    /** Stops the effects that are running, and says whether the Run had not even started. */
    synchronized boolean cancel() {
        cancelled = true;
        inEffect.forEach(Thread::interrupt);
        return !started;
    }

    synchronized boolean isCancelled() {
        return cancelled;
    }

    /** Git work in the middle of an effect, which an interrupt must not cut. One that comes meanwhile is passed on afterwards. */
    void uninterrupted(Runnable work) {
        try {
            CompletableFuture.runAsync(work, GIT_WORK).join();
        } catch (CompletionException failed) {
            throw failed.getCause() instanceof RuntimeException cause ? cause : failed;
        }
    }

    /** Only an effect can be interrupted: the Git work around it has to finish, or a lease would be left behind. */
    <T> T interruptibly(Duration limit, Supplier<T> effect) {
        synchronized (this) {
            if (cancelled) {
                throw new Problem(ErrorCode.CONFLICT, "The Run was cancelled.");
            }
            inEffect.add(Thread.currentThread());
        }
        Thread thread = Thread.currentThread();
        AtomicBoolean over = new AtomicBoolean();
        CompletableFuture<Boolean> late =
                new CompletableFuture<Boolean>().completeOnTimeout(true, limit.toMillis(), TimeUnit.MILLISECONDS);
        CompletableFuture<Void> unused = late.thenRun(() -> {
            synchronized (this) {
                if (!over.get()) {
                    thread.interrupt();
                }
            }
        });
        try {
            return effect.get();
        } catch (Problem stopped) {
            throw late.isDone() ? stopped.about("Its time was up") : stopped;
        } finally {
            synchronized (this) {
                over.set(true);
                late.complete(false);
                inEffect.remove(Thread.currentThread());
                Thread.interrupted();
            }
        }
    }

    synchronized void set(Address unit, UnitResult.Kind outcome, String reason) {
        UnitResult result = new UnitResult(unit, outcome, log.redactLines(reason));
        if (!result.equals(units.put(unit, result)) && outcome != UnitResult.Kind.PENDING) {
            log.line("[" + unit + "] " + outcome + (reason.isEmpty() ? "" : ": " + reason));
        }
    }

    synchronized Optional<UnitResult.Kind> outcomeOf(Address unit) {
        return Optional.ofNullable(units.get(unit)).map(UnitResult::outcome);
    }

    synchronized void warn(String warning) {
        if (warnings.add(log.redact(warning))) {
            log.line("warning: " + warning);
        }
    }

    synchronized Run view() {
        Run.Progress progress = new Run.Progress(
                (int) units.values().stream().filter(UnitResult::isWorkedOn).count(), units.size());
        return new Run(
                id,
                environment,
                request.type(),
                request.caller().person().name(),
                request.partition(),
                request.units(),
                started ? Run.State.RUNNING : Run.State.QUEUED,
                null,
                null,
                createdAt,
                null,
                desiredRevision,
                progress,
                List.copyOf(units.values()),
                List.copyOf(warnings));
    }

    synchronized Run end(@Nullable String failure, Instant time) {
        if (cancelled) {
            units.replaceAll(
                    (unit, result) -> result.isDone() ? result : new UnitResult(unit, UnitResult.Kind.CANCELLED, ""));
        }
        Run.Result worst = units.values().stream()
                .map(result -> result.outcome().result())
                .max(Comparator.naturalOrder())
                .orElse(Run.Result.CLEAN);
        Run.Result result = cancelled ? Run.Result.CANCELLED : failure != null ? Run.Result.FAILED : worst;
        log.line("Ended " + result + (failure == null ? "." : ": " + failure));
        return view().ended(result, failure == null ? null : log.redact(failure), time);
    }
}
