package io.stackgate.workflow.checks;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.kinds.effect.CheckKind;
import io.stackgate.model.app.Check;
import io.stackgate.model.app.CheckState;
import io.stackgate.outside.git.TransactionPlan;
import io.stackgate.outside.process.DaemonThreads;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Project;
import io.stackgate.project.roles.Caller;
import io.stackgate.project.roles.Person;
import io.stackgate.workflow.run.EffectsOutsideRuns;
import io.stackgate.workflow.run.LeaseKeeper;
import io.stackgate.workflow.write.integrity.DamageCheck;
import io.stackgate.workflow.write.releases.CheckLog;
import io.stackgate.workflow.write.releases.CheckRecord;
import io.stackgate.workflow.write.releases.DeclaredChecks;
import io.stackgate.workflow.write.releases.DeploymentLog;
import io.stackgate.workflow.write.releases.Liveness;
import io.stackgate.workflow.write.releases.RunningApp;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Runs each check that is due. An attempt is claimed by a push before it begins, so that only one replica runs it. */
@Component
public final class CheckRunner {
    private static final Logger LOG = LoggerFactory.getLogger(CheckRunner.class);
    private static final int AT_ONCE = 200;

    /** A check that brings its instance down must not do so for ever. */
    private static final int RESTARTS = 3;

    private record Place(Project project, String environment, String app, String check) {}

    private final Map<Class<?>, CheckKind<?>> kinds;
    private final EffectsOutsideRuns effects;
    private final DamageCheck damage;
    private final String instance;
    private final Clock clock;
    private final Executor threads = DaemonThreads.named("check");
    private final Map<Place, CheckRun> active = new ConcurrentHashMap<>();
    private volatile boolean closed;

    CheckRunner(
            List<CheckKind<?>> installed,
            EffectsOutsideRuns effects,
            DamageCheck damage,
            LeaseKeeper leasing,
            Clock clock) {
        kinds = installed.stream().collect(toMap(CheckKind::method, kind -> kind));
        this.effects = effects;
        this.damage = damage;
        instance = leasing.owner();
        this.clock = clock;
    }

    /** Cuts off this instance's attempts whose result would no longer count. */
    public synchronized void cutOffOutdated(Project project) {
        active.forEach((place, run) -> {
            if (place.project == project
                    && !new Faults()
                            .attempt(() -> counts(project.known().environment(place.environment), run))
                            .orElse(false)) {
                run.cutOff();
            }
        });
    }

    /** Begins the check if it is due, and returns at once. {@code afterwards} runs when an attempt of this instance has ended. */
    public void consider(RunningApp seen, Check check, Runnable afterwards) {
        Project project = seen.state().project();
        Place place = new Place(project, seen.state().name(), seen.release().app(), check.name());
        if (closed
                || (!kindOf(check).isAwaited()
                        && active.keySet().stream()
                                        .filter(other -> other.project == project)
                                        .count()
                                >= AT_ONCE)
                || active.containsKey(place)
                || next(seen, check).isEmpty()) {
            return;
        }
        Optional<CheckRun> claimed = project.write(
                place.environment, snapshot -> claim(snapshot.environment(place.environment), place.app, check));
        claimed.ifPresent(run -> {
            active.put(place, run);
            threads.execute(() -> {
                try {
                    record(run, perform(run, check));
                } catch (Problem unrecorded) {
                    LOG.warn(
                            "The result of the check {} of {}/{} could not be kept, so it runs again: {}",
                            place.check,
                            project.name(),
                            place.app,
                            Wording.oneLine(unrecorded.detail()));
                } finally {
                    active.remove(place);
                    afterwards.run();
                }
            });
        });
    }

    private TransactionPlan<Optional<CheckRun>> claim(EnvironmentState state, String app, Check check) {
        damage.requireRecords(state.snapshot(), state.name());
        Optional<RunningApp> running = RunningApp.in(state, app)
                .filter(unused -> DeclaredChecks.in(state).of(app).contains(check));
        Optional<CheckRecord> next = running.flatMap(found -> next(found, check));
        if (next.isEmpty()) {
            return TransactionPlan.only(Optional.empty());
        }
        CheckRecord.Attempt attempt = next.get().last().orElseThrow();
        Optional<CheckRun> run = Optional.of(new CheckRun(running.orElseThrow(), check, attempt, effects))
                .filter(unused -> attempt.state() == CheckState.RUNNING && instance.equals(attempt.runner()));
        return new TransactionPlan<>(
                run,
                List.of(CheckLog.of(running.get())
                        .write(check.name(), next.get(), "", Caller.CHECKS, clock.instant())));
    }

    /** What is to be recorded now, if anything is. */
    private Optional<CheckRecord> next(RunningApp running, Check check) {
        CheckRecord record = CheckLog.of(running).record(check.name());
        Instant now = clock.instant();
        CheckKind<?> kind = kindOf(check);
        Optional<Duration> limit = check.method().limit();
        Optional<CheckRecord.Attempt> open = record.last().filter(last -> last.state() == CheckState.RUNNING);
        if (open.isPresent()) {
            CheckRecord.Attempt last = open.get();
            if (!check.equals(last.declared())) {
                return Optional.of(record.cutOff("Its declaration has changed.", now));
            }
            Duration overdue = Duration.between(last.startedAt().plus(limit.orElseThrow()), now);
            if (kind.isAwaited()) {
                return Optional.of(last)
                        .filter(unused -> !overdue.isNegative())
                        .map(unused -> new CheckRun(running, check, last, effects).perform(kind))
                        .map(late -> record.with(last.ended(late.state(), late.summary(), null, now)));
            }
            return instance.equals(last.runner()) || overdue.compareTo(CheckRun.GRACE.multipliedBy(2)) > 0
                    ? Optional.of(record.cutOff("The instance that ran it has stopped.", now))
                    : Optional.empty();
        }
        Liveness liveness = new Liveness(running);
        boolean due = record.state() == CheckState.WAITING
                || liveness.isToBeRepeated(check)
                || record.deciding(check).isEmpty()
                || (record.state() == CheckState.CUT_OFF
                        && record.attempts().stream()
                                        .takeWhile(attempt -> attempt.state() == CheckState.CUT_OFF)
                                        .count()
                                <= RESTARTS);
        if (!due
                || limit.isEmpty()
                || liveness.whyTooEarly(check).isPresent()
                || liveness.whyUnconfirmed().isPresent()) {
            return Optional.empty();
        }
        Person by = record.last()
                .filter(last -> last.state() == CheckState.WAITING)
                .map(CheckRecord.Attempt::by)
                .orElse(Caller.CHECKS.person());
        return Optional.of(record.beginning(
                running,
                CheckState.RUNNING,
                check,
                kind.isAwaited() ? null : instance,
                by,
                liveness.isAssumed(false),
                now));
    }

    private CheckRun.Outcome perform(CheckRun run, Check check) {
        try {
            return run.perform(kindOf(check));
        } catch (RuntimeException e) {
            LOG.error("The check {} of {} failed", check.name(), run.running().release(), e);
            return new CheckRun.Outcome(CheckState.ERROR, "The service failed. The cause is in its log.", null, "");
        }
    }

    private void record(CheckRun run, CheckRun.Outcome outcome) {
        EnvironmentState began = run.running().state();
        began.project().write(began.name(), snapshot -> {
            EnvironmentState now = snapshot.environment(began.name());
            CheckLog log = logOf(now, run);
            if (!isOpen(log, run)) {
                return TransactionPlan.of(List.of());
            }
            CheckRecord before = log.record(run.name());
            CheckRecord after = counts(now, run)
                    ? before.with(
                            run.attempt().ended(outcome.state(), outcome.summary(), outcome.url(), clock.instant()))
                    : before.cutOff("What runs has changed.", clock.instant());
            return TransactionPlan.of(
                    List.of(log.write(run.name(), after, outcome.log(), Caller.CHECKS, clock.instant())));
        });
    }

    private static CheckLog logOf(EnvironmentState now, CheckRun run) {
        return new CheckLog(
                DeploymentLog.of(now),
                run.running().release().app(),
                run.running().fingerprint());
    }

    private static boolean isOpen(CheckLog log, CheckRun run) {
        return log.record(run.name())
                .last()
                .filter(last -> last.number() == run.attempt().number() && last.state() == CheckState.RUNNING)
                .isPresent();
    }

    private static boolean counts(EnvironmentState now, CheckRun run) {
        CheckLog log = logOf(now, run);
        return isOpen(log, run)
                && RunningApp.in(now, log.app()).map(RunningApp::fingerprint).equals(Optional.of(log.fingerprint()));
    }

    private CheckKind<?> kindOf(Check check) {
        return requireNonNull(kinds.get(check.method().getClass()));
    }

    /** Each attempt is recorded as cut off, so that another replica can begin it again at once. */
    @EventListener(ContextClosedEvent.class)
    void close() throws InterruptedException {
        closed = true;
        active.values().forEach(CheckRun::cutOff);
        for (int waited = 0; !active.isEmpty() && waited < 100; waited++) {
            Thread.sleep(100);
        }
    }
}
