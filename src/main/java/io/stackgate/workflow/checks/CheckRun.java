package io.stackgate.workflow.checks;

import static java.util.stream.Collectors.joining;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Redaction;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Tree;
import io.stackgate.kinds.effect.CheckContext;
import io.stackgate.kinds.effect.CheckKind;
import io.stackgate.kinds.effect.CheckVerdict;
import io.stackgate.kinds.effect.EffectContext;
import io.stackgate.model.app.AppRelease;
import io.stackgate.model.app.Check;
import io.stackgate.model.app.CheckState;
import io.stackgate.model.desired.Unit;
import io.stackgate.model.desired.UnitSpec;
import io.stackgate.model.driver.AllowedCharts;
import io.stackgate.model.driver.ClusterFacts;
import io.stackgate.model.resource.Stored;
import io.stackgate.outside.transfer.ListedAddress;
import io.stackgate.outside.transfer.ListedHttp;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.settings.EnvironmentSettings;
import io.stackgate.project.settings.Settings;
import io.stackgate.workflow.run.EffectsOutsideRuns;
import io.stackgate.workflow.write.releases.CheckRecord;
import io.stackgate.workflow.write.releases.Liveness;
import io.stackgate.workflow.write.releases.ReleaseLog;
import io.stackgate.workflow.write.releases.RunningApp;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One attempt while this instance works on it. */
final class CheckRun implements CheckContext {
    private static final int LONGEST_LOG = 64 << 10;

    /** Time for what a check does after its own is up, such as a last request or reading a log. */
    static final Duration GRACE = Duration.ofMinutes(3);

    private final RunningApp running;
    private final Check check;
    private final CheckRecord.Attempt attempt;
    private final EffectsOutsideRuns effects;
    private final EnvironmentState state;
    private final EnvironmentSettings settings;
    private final long start = System.nanoTime();
    private @Nullable Thread thread;
    private boolean cutOff;

    /** What came of it, without secrets and of bounded length. */
    record Outcome(
            CheckState state, String summary, @Nullable String url, String log) {}

    CheckRun(RunningApp running, Check check, CheckRecord.Attempt attempt, EffectsOutsideRuns effects) {
        this.running = running;
        this.check = check;
        this.attempt = attempt;
        this.effects = effects;
        state = running.state();
        settings = state.project().settings().environment(state.name());
    }

    RunningApp running() {
        return running;
    }

    CheckRecord.Attempt attempt() {
        return attempt;
    }

    /** The thread is free of interrupts afterwards, since they must not reach the Git work that follows. */
    <M extends Check.Method> Outcome perform(CheckKind<M> kind) {
        Outcome outcome;
        try {
            synchronized (this) {
                thread = Thread.currentThread();
            }
            pause(Duration.ZERO);
            CheckVerdict verdict = kind.run(kind.method().cast(check.method()), this);
            outcome = outcome(
                    verdict.passed() ? CheckState.PASSED : CheckState.FAILED,
                    verdict.summary(),
                    verdict.url(),
                    verdict.log());
        } catch (Problem problem) {
            outcome = outcome(
                    CheckState.ERROR, problem.explanation().orElseGet(() -> Wording.list(problem.faults())), null, "");
        } finally {
            synchronized (this) {
                thread = null;
                Thread.interrupted();
            }
        }
        return isCutOff()
                ? new Outcome(CheckState.CUT_OFF, "It was stopped before it had a result.", null, "")
                : outcome;
    }

    synchronized void cutOff() {
        if (!cutOff && thread != null) {
            thread.interrupt();
        }
        cutOff = true;
    }

    private synchronized boolean isCutOff() {
        return cutOff;
    }

    private Outcome outcome(CheckState result, String summary, @Nullable String url, String log) {
        List<String> secrets = settings.checks().addresses().stream()
                .flatMap(ListedAddress::secrets)
                .toList();
        UnaryOperator<String> safe = text -> Wording.oneLine(Redaction.urls(Redaction.values(text, secrets)));
        String lines = log.lines().map(safe).collect(joining("\n"));
        return new Outcome(
                result,
                Wording.cut(safe.apply(summary), CheckRequests.LONGEST_SUMMARY),
                url,
                lines.length() <= LONGEST_LOG
                        ? lines
                        : "(Its start is left out.)"
                                + lines.substring(Math.max(
                                        lines.indexOf('\n', lines.length() - LONGEST_LOG),
                                        lines.length() - LONGEST_LOG)));
    }

    @Override
    public String name() {
        return check.name();
    }

    @Override
    public AppRelease release() {
        return ReleaseLog.of(state.snapshot()).require(running.release());
    }

    @Override
    public ListedHttp http() {
        return new ListedHttp(
                settings.checks().addresses(),
                Settings.prefixOf(state.project().name(), state.name()) + ".checks.addresses");
    }

    @Override
    public boolean tagMayBeOlder() {
        return new Liveness(running).tagMayBeOlder(check);
    }

    @Override
    public Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - start);
    }

    @Override
    public void pause(Duration duration) {
        try {
            Thread.sleep(duration.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        if (isCutOff()) {
            throw new Problem(ErrorCode.CONFLICT, "The check was cut off.");
        }
    }

    @Override
    public Tree head() {
        return state.snapshot().tree(state.snapshot().sourceHead());
    }

    @Override
    public Tree source() {
        return state.snapshot().objects().tree(release().revision());
    }

    @Override
    public List<UnitSpec> units() {
        return ownUnits().map(unit -> unit.value().spec()).toList();
    }

    @Override
    public ClusterFacts cluster() {
        return state.environment().policy().cluster();
    }

    @Override
    public AllowedCharts charts() {
        return state.project().charts();
    }

    @Override
    public <T> T withPrograms(Function<EffectContext, T> work) {
        return effects.perform(
                state,
                ownUnits().findFirst().orElseThrow(),
                settings.forACheck(check.method().limit().orElse(Duration.ZERO).plus(GRACE)),
                work);
    }

    private Stream<Stored<Unit>> ownUnits() {
        return state.desired().membersOf(running.stack()).stream()
                .flatMap(address -> state.desired().unit(address).stream())
                .filter(unit -> !unit.value().isDeleting());
    }
}
