package io.stackgate.project;

import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.project.controls.Environment;
import io.stackgate.project.controls.Intervention;
import io.stackgate.project.policy.FreezeWindow;
import io.stackgate.project.roles.Caller;
import io.stackgate.project.roles.Person;
import io.stackgate.project.roles.Role;
import io.stackgate.project.roles.Scope;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What keeps an environment's desired branch from moving at one moment: a stop, a freeze, both or nothing. */
public record WriteBlackout(
        String environment,
        Instant time,
        @Nullable Intervention stop,
        @Nullable FreezeWindow freeze) {
    /** How long an override lasts in a freeze that has no end. */
    private static final Duration LONGEST_OVERRIDE = Duration.ofDays(7);

    /**
     * An admin's leave to pass what was in force when it was given, and nothing that comes later.
     *
     * @param stoppedAt the time of the stop that it passes
     * @param frozenUntil the end of the freeze that it passes
     */
    public record Waiver(
            Person by,
            String reason,
            Instant time,
            @Nullable Instant stoppedAt,
            @Nullable Instant frozenUntil) {}

    /** The members of a refusal. {@code opensAt} is null if no time can be named. */
    public record Refusal(@Nullable Instant opensAt) implements Problem.Members {}

    public static WriteBlackout of(Snapshot snapshot, Environment environment, Instant now) {
        return new WriteBlackout(
                environment.name(),
                now,
                new ControlLog(snapshot, environment).read().stop(),
                FreezeWindow.at(environment.policy().freezes(), now).orElse(null));
    }

    public static WriteBlackout of(EnvironmentState state, Instant now) {
        return of(state.snapshot(), state.environment(), now);
    }

    /** A freeze concerns every partition, so only an admin of the whole environment may pass it. */
    public static void requireMayOverride(Caller caller, String project, String environment, String reason) {
        caller.require(Role.ADMIN, Scope.of(project, environment));
        if (reason.isBlank()) {
            throw Problem.badRequest("overrideFreeze needs a reason, which is recorded. Write overrideFreeze=<why>.");
        }
    }

    public boolean isOpen() {
        return stop == null && freeze == null;
    }

    /** The same moment for a write that neither concerns. */
    public WriteBlackout lifted() {
        return new WriteBlackout(environment, time, null, null);
    }

    /** Null if there is nothing to pass, or no reason is given. */
    public @Nullable Waiver waive(Person by, @Nullable String reason) {
        return isOpen() || reason == null
                ? null
                : new Waiver(
                        by,
                        reason.strip(),
                        time,
                        stop == null ? null : stop.time(),
                        freeze == null ? null : requireNonNullElse(freeze.until(), time.plus(LONGEST_OVERRIDE)));
    }

    /** What is left in the way of a write that has this leave. */
    public WriteBlackout despite(@Nullable Waiver waiver) {
        return waiver == null
                ? this
                : new WriteBlackout(
                        environment,
                        time,
                        stop != null && stop.time().equals(waiver.stoppedAt) ? null : stop,
                        waiver.frozenUntil != null && time.isBefore(waiver.frozenUntil) ? null : freeze);
    }

    /** A sentence for each thing that is in force. */
    public List<String> reasons() {
        List<String> reasons = new ArrayList<>();
        if (stop != null) {
            reasons.add("%s was stopped %s. It opens when someone resumes it.".formatted(environment, stop.inWords()));
        }
        if (freeze != null) {
            String why = freeze.reasons().isEmpty()
                    ? ""
                    : ": "
                            + Wording.list(freeze.reasons().stream()
                                    .map(Wording::quote)
                                    .toList());
            reasons.add("%s is frozen %s%s.".formatted(environment, freeze.untilInWords(), why));
        }
        return reasons;
    }

    public String inWords() {
        return String.join(" ", reasons());
    }

    /** The answer to a write that it stands in the way of. */
    public Problem refusal() {
        String detail = inWords() + " Nothing was written. An admin can pass with overrideFreeze=<reason>.";
        return new Problem(
                ErrorCode.FROZEN,
                detail,
                List.of(Fault.of(detail)),
                new Refusal(stop == null && freeze != null ? freeze.until() : null));
    }
}
