package io.stackgate.workflow.checks;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Redaction;
import io.stackgate.base.problem.Wording;
import io.stackgate.model.app.Check;
import io.stackgate.model.app.CheckResult;
import io.stackgate.model.app.CheckState;
import io.stackgate.model.app.ReleaseName;
import io.stackgate.outside.git.BranchChange;
import io.stackgate.outside.git.TransactionPlan;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Project;
import io.stackgate.project.roles.Caller;
import io.stackgate.project.roles.Role;
import io.stackgate.project.roles.Scope;
import io.stackgate.workflow.write.integrity.DamageCheck;
import io.stackgate.workflow.write.releases.CheckLog;
import io.stackgate.workflow.write.releases.CheckRecord;
import io.stackgate.workflow.write.releases.DeclaredChecks;
import io.stackgate.workflow.write.releases.DeploymentLog;
import io.stackgate.workflow.write.releases.Liveness;
import io.stackgate.workflow.write.releases.RunningApp;
import java.time.Clock;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** What people and CI ask of checks. */
@Component
public record CheckRequests(DamageCheck damage, Clock clock) {
    static final int LONGEST_SUMMARY = 1000;

    /** The same report again changes nothing. A different one is a new attempt. */
    public CheckResult report(
            Project project, String environment, String app, String name, CheckReport report, Caller caller) {
        caller.requireSomewhere(Role.RUNNER, Scope.of(project.name(), environment));
        ReleaseName release = ReleaseName.of(app, report.release());
        CheckState state = report.passed() ? CheckState.PASSED : CheckState.FAILED;
        String summary = Optional.ofNullable(report.summary())
                .map(text -> Wording.cut(Wording.oneLine(Redaction.urls(text)).strip(), LONGEST_SUMMARY))
                .filter(text -> !text.isEmpty())
                .orElse(null);
        String url = Optional.ofNullable(report.url())
                .filter(text -> !text.isEmpty())
                .orElse(null);
        return write(project, environment, app, name, caller, (running, check) -> {
            caller.require(Role.RUNNER, running.state().scopeOf(running.stack()));
            if (check.reported() == null) {
                throw new Problem(
                        ErrorCode.CONFLICT,
                        "The service runs the %s check %s itself, so it takes no report. Start it again with POST rerun."
                                .formatted(check.kind(), name));
            }
            requireToRun(running, release);
            Liveness liveness = new Liveness(running);
            liveness.whyTooEarly(check).ifPresent(why -> {
                throw new Problem(
                        ErrorCode.CONFLICT,
                        "%s cannot have been tested in %s yet. %s".formatted(release, environment, why));
            });
            if (!report.assumeLive()) {
                requireConfirmed(liveness);
            }
            CheckRecord before = CheckLog.of(running).record(name);
            if (before.last()
                    .filter(last -> last.state() == state
                            && last.by().is(caller.person())
                            && Objects.equals(last.summary(), summary)
                            && Objects.equals(last.url(), url))
                    .isPresent()) {
                return before;
            }
            // The time that it has waited for this report is part of the same attempt.
            CheckRecord awaited = before.last()
                    .filter(last -> last.state() == CheckState.RUNNING)
                    .map(last -> before.with(last.ended(CheckState.WAITING, null, null, clock.instant())))
                    .orElse(before);
            CheckRecord begun = awaited.beginning(
                    running,
                    state,
                    check,
                    null,
                    caller.person(),
                    liveness.isAssumed(report.assumeLive()),
                    clock.instant());
            return begun.with(begun.last().orElseThrow().ended(state, summary, url, clock.instant()));
        });
    }

    /** Until the new attempt has passed, the check has not. Without a Release it is for the one that runs. */
    public CheckResult rerun(
            Project project,
            String environment,
            String app,
            String name,
            @Nullable String release,
            boolean assumeLive,
            Caller caller) {
        if (!caller.hasSomewhere(Role.RUNNER, Scope.of(project.name(), environment))) {
            caller.requireSomewhere(Role.SUBMITTER, Scope.of(project.name(), environment));
        }
        if (assumeLive && release == null) {
            throw Problem.invalid(
                    "Name the Release that you have seen live, such as %s/17, so that your word cannot count for another."
                            .formatted(app));
        }
        return write(project, environment, app, name, caller, (running, check) -> {
            Scope scope = running.state().scopeOf(running.stack());
            if (!caller.has(Role.RUNNER, scope)) {
                caller.require(Role.SUBMITTER, scope);
            }
            if (release != null) {
                requireToRun(running, ReleaseName.of(app, release));
            }
            Liveness liveness = new Liveness(running);
            if (!assumeLive && check.reported() == null) {
                requireConfirmed(liveness);
            }
            CheckRecord before = CheckLog.of(running).record(name);
            boolean confirms = assumeLive && liveness.isAssumed(true) && !liveness.isAssumed(false);
            return before.state() == CheckState.WAITING && !confirms
                    ? before
                    : before.beginning(
                            running,
                            CheckState.WAITING,
                            null,
                            null,
                            caller.person(),
                            liveness.isAssumed(assumeLive),
                            clock.instant());
        });
    }

    private static void requireToRun(RunningApp running, ReleaseName release) {
        if (!running.release().equals(release)) {
            throw new Problem(
                    ErrorCode.CONFLICT,
                    "%s runs in %s, and not %s. A result counts only for what runs."
                            .formatted(running.release(), running.state().name(), release));
        }
    }

    private static void requireConfirmed(Liveness liveness) {
        liveness.whyUnconfirmed().ifPresent(why -> {
            throw new Problem(ErrorCode.CONFLICT, why);
        });
    }

    private CheckResult write(
            Project project,
            String environment,
            String app,
            String name,
            Caller caller,
            BiFunction<RunningApp, Check, CheckRecord> change) {
        if (project.settings().worker()) {
            throw new Problem(
                    ErrorCode.CONFLICT,
                    "This instance is a worker, which records no checks. Send the request to the main instance.");
        }
        return project.write(environment, snapshot -> {
            EnvironmentState state = snapshot.environment(environment);
            damage.requireRecords(snapshot, environment);
            Check check = DeclaredChecks.in(state).require(app, name);
            RunningApp running = RunningApp.in(state, app)
                    .orElseThrow(() -> new Problem(
                            ErrorCode.CONFLICT,
                            "No Release of " + app + " runs in " + environment + ". Deploy one first."));
            CheckLog log = CheckLog.of(running);
            CheckRecord after = change.apply(running, check);
            List<BranchChange> changes = after.equals(log.record(name))
                    ? List.of()
                    : List.of(log.write(name, after, "", caller, clock.instant()));
            EnvironmentState then = snapshot.with(changes).environment(environment);
            return new TransactionPlan<>(
                    DeclaredChecks.in(then)
                            .explained(
                                    new CheckLog(DeploymentLog.of(then), app, log.fingerprint()).result(check),
                                    running.release()),
                    changes);
        });
    }
}
