package io.stackgate.workflow.checks;

import io.stackgate.base.problem.Problem;
import io.stackgate.model.app.AppDocument;
import io.stackgate.model.app.Check;
import io.stackgate.model.app.CheckState;
import io.stackgate.model.app.ReleaseName;
import io.stackgate.outside.git.TransactionPlan;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.roles.Caller;
import io.stackgate.workflow.app.AppRequests;
import io.stackgate.workflow.review.ChangeLog;
import io.stackgate.workflow.review.Reviews;
import io.stackgate.workflow.write.Rollback;
import io.stackgate.workflow.write.Write;
import io.stackgate.workflow.write.WritePipeline;
import io.stackgate.workflow.write.WriteResult;
import io.stackgate.workflow.write.releases.CheckLog;
import io.stackgate.workflow.write.releases.CheckRecord;
import io.stackgate.workflow.write.releases.DeclaredChecks;
import io.stackgate.workflow.write.releases.DeploymentLog;
import io.stackgate.workflow.write.releases.ReleaseProof;
import io.stackgate.workflow.write.releases.RunningApp;
import io.stackgate.workflow.write.releases.Stay;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Takes back a Release that has failed a check, where its App asks for that. That it has is published in the same push, so it happens once. */
@Component
public record FailureRollback(
        WritePipeline pipeline, AppRequests requests, ReleaseProof proof, Reviews reviews, Clock clock) {
    /** Throws if it is due and cannot be done now. */
    public void consider(EnvironmentState seen, String app) {
        withdrawIfPassed(seen, app);
        if (failedCheck(seen, app).isPresent()) {
            lastProven(seen, app);
            seen.project().write(seen.name(), snapshot -> {
                EnvironmentState state = snapshot.environment(seen.name());
                return failedCheck(state, app)
                        .map(check -> rollBack(state, app, check))
                        .orElseGet(() -> TransactionPlan.of(List.of()));
            });
        }
    }

    /** A rollback that still waits for review has lost its reason once the Release is proven after all. */
    private void withdrawIfPassed(EnvironmentState state, String app) {
        if (state.environment().isGated()) {
            new ChangeLog(state.snapshot())
                    .open()
                    .filter(change -> change.environment().equals(state.name())
                            && change.submitters().equals(List.of(Caller.CHECKS.person()))
                            && change.proposal().releases().stream()
                                    .anyMatch(carried -> carried.app().equals(app)))
                    .filter(change -> RunningApp.in(state, app)
                            .filter(running -> proof.in(state, running.release()) instanceof ReleaseProof.Proven)
                            .isPresent())
                    .forEach(change -> reviews.withdraw(
                            state.project(),
                            Integer.toString(change.id()),
                            Caller.CHECKS,
                            "The check has passed since."));
        }
    }

    /** What a rollback has brought is never rolled back in its turn, so nothing can flap. */
    private static Optional<String> failedCheck(EnvironmentState state, String app) {
        if (state.snapshot()
                .apps()
                .find(app)
                .flatMap(found -> found.controls(state.name()))
                .filter(controls -> controls.onFailure() == AppDocument.OnFailure.ROLLBACK)
                .isEmpty()) {
            return Optional.empty();
        }
        return RunningApp.in(state, app)
                .filter(running -> DeploymentLog.of(state)
                        .stay(running.release())
                        .filter(Stay::restored)
                        .isEmpty())
                .flatMap(running -> {
                    CheckLog log = CheckLog.of(running);
                    List<String> failed = DeclaredChecks.in(state).of(app).stream()
                            .filter(check -> log.result(check).state() == CheckState.FAILED)
                            .map(Check::name)
                            .filter(name -> log.record(name).state() == CheckState.FAILED)
                            .toList();
                    return failed.stream()
                                    .anyMatch(name -> log.record(name)
                                                    .last()
                                                    .orElseThrow()
                                                    .reaction()
                                            != null)
                            ? Optional.empty()
                            : failed.stream().findFirst();
                });
    }

    private ReleaseName lastProven(EnvironmentState state, String app) {
        return requests.restorable(state, app)
                .filter(release -> proof.isWorthRestoring(state, release))
                .findFirst()
                .orElseThrow(() -> Problem.invalid(
                        "It is not rolled back, since no earlier Release is proven in " + state.name() + "."));
    }

    private TransactionPlan<Boolean> rollBack(EnvironmentState state, String app, String check) {
        RunningApp running = RunningApp.in(state, app).orElseThrow();
        CheckLog log = CheckLog.of(running);
        ReleaseName target = lastProven(state, app);
        Rollback rollback = requests.rollback(
                state,
                List.of(),
                List.of(target.toString()),
                running.release() + " is taken back. " + log.result(check).sentence());
        TransactionPlan<WriteResult> plan =
                pipeline.plan(state.snapshot(), Write.of(state.name(), Caller.CHECKS, rollback));
        String reaction = plan.result().outcome() == WriteResult.Outcome.PROPOSED
                ? "Change " + plan.result().change() + " proposes to go back to " + target + "."
                : "Rolled back to " + target + ".";
        CheckLog after = new CheckLog(
                DeploymentLog.of(state.snapshot().with(plan.changes()).environment(state.name())),
                app,
                log.fingerprint());
        CheckRecord record = after.record(check);
        return TransactionPlan.of(List.of(after.write(
                        check,
                        record.with(record.last().orElseThrow().answeredBy(reaction)),
                        "",
                        Caller.CHECKS,
                        clock.instant())))
                .after(plan.changes());
    }
}
