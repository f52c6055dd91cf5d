package io.stackgate.workflow.automation;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.outside.git.BranchChange;
import io.stackgate.outside.git.CommitMessage;
import io.stackgate.outside.git.TransactionPlan;
import io.stackgate.project.Acceptances;
import io.stackgate.project.ControlLog;
import io.stackgate.project.Project;
import io.stackgate.project.controls.ControlRecord;
import io.stackgate.project.controls.Environment;
import io.stackgate.project.controls.Intervention;
import io.stackgate.project.roles.Caller;
import io.stackgate.project.roles.Role;
import io.stackgate.project.roles.Scope;
import io.stackgate.workflow.review.DueChanges;
import io.stackgate.workflow.write.integrity.DamageCheck;
import java.time.Clock;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The stop button of each environment. Whoever may write to all of an environment may stop and resume it. */
@Component
public record EnvironmentStops(DueChanges due, DamageCheck damage, Clock clock) {

    public static void requireRole(Caller caller, Project project, String environment) {
        caller.require(Role.SUBMITTER, Scope.of(project.name(), environment));
    }

    /** A second stop replaces the first, and so ends the overrides that were given for that. */
    public void stop(Project project, String environment, Caller caller, String reason) {
        if (reason.isBlank()) {
            throw Problem.badRequest("A stop needs a reason, which is shown to whoever is refused. Give one.");
        }
        requireRole(caller, project, environment);
        update(
                project,
                environment,
                caller,
                CommitMessage.of("Stop " + environment).withBody(reason),
                record -> record.stopped(new Intervention(caller.person(), reason.strip(), clock.instant())));
    }

    /** Whether the caller's role covers what was rolled back. */
    public static boolean mayLift(ControlRecord.Hold hold, Caller caller, Project project, String environment) {
        return caller.has(Role.SUBMITTER, Scope.of(project.name(), environment).inPartition(hold.partition()));
    }

    /**
     * Lifts the stop and every hold, and lands the Changes that have waited for nothing else. With a partition, or for a
     * caller whose role covers only some, it lifts just the holds of those.
     */
    public void resume(
            Project project, String environment, Caller caller, @Nullable String partition, @Nullable String reason) {
        caller.requireSomewhere(Role.SUBMITTER, Scope.of(project.name(), environment));
        update(
                project,
                environment,
                caller,
                CommitMessage.of("Resume " + environment).withBody(reason),
                record -> {
                    if (partition != null) {
                        caller.require(
                                Role.SUBMITTER,
                                Scope.of(project.name(), environment).inPartition(partition));
                        return record.without(hold -> partition.equals(hold.partition()));
                    }
                    Predicate<ControlRecord.Hold> own = hold -> mayLift(hold, caller, project, environment);
                    if (!caller.has(Role.SUBMITTER, Scope.of(project.name(), environment))
                            && record.inForce().stream().anyMatch(own)) {
                        return record.without(own);
                    }
                    requireRole(caller, project, environment);
                    return record.without(own).stopped(null);
                });
        due.settle(project.recent());
    }

    private void update(
            Project project,
            String environment,
            Caller caller,
            CommitMessage message,
            UnaryOperator<ControlRecord> change) {
        if (project.settings().worker()) {
            throw new Problem(
                    ErrorCode.CONFLICT,
                    "This instance is a worker, which keeps no controls. Send the request to the main instance.");
        }
        project.write(environment, snapshot -> {
            Environment declared = snapshot.controls().environment(environment);
            damage.requireControls(snapshot, declared);
            ControlLog log = new ControlLog(snapshot, declared);
            ControlRecord before = log.read();
            ControlRecord after = change.apply(before);
            if (after.equals(before)) {
                return TransactionPlan.of(List.of());
            }
            BranchChange written = log.write(after, caller, clock.instant(), message);
            return TransactionPlan.of(
                            after.stop() == null
                                    ? List.of()
                                    : Acceptances.noteStop(written, snapshot, caller, clock.instant()))
                    .after(List.of(written));
        });
    }
}
