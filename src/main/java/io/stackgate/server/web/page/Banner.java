package io.stackgate.server.web.page;

import io.stackgate.base.problem.Faults;
import io.stackgate.project.ControlLog;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.WriteBlackout;
import io.stackgate.project.controls.ControlRecord;
import io.stackgate.project.roles.Caller;
import io.stackgate.project.roles.Role;
import io.stackgate.query.EnvironmentSummary;
import io.stackgate.workflow.review.Change;
import io.stackgate.workflow.write.Reproject;
import io.stackgate.workflow.write.Write;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What holds an environment back, as its pages show it.
 * @param trouble the fault or the damage for which the rules refuse even the service's own writes
 * @param mayOverride whether something is in force that this caller may pass
 */
public record Banner(
        WriteBlackout closure,
        List<ControlRecord.Hold> holds,
        @Nullable String trouble,
        boolean mayOverride) {
    public static Banner of(PageContext page, EnvironmentState state) {
        WriteBlackout closure = WriteBlackout.of(state, page.words().now());
        return new Banner(
                closure,
                new ControlLog(state).read().inForce(),
                page.rules()
                        .onRequest(state, Write.of(state.name(), Caller.SERVICE, Reproject.ofStacks(List.of())))
                        .map(objection -> objection.refusal().detail())
                        .orElse(null),
                !closure.isOpen() && page.caller().has(Role.ADMIN, state.scope()));
    }

    /** Null if the environment is not declared, or has never been valid. */
    public static @Nullable Banner of(PageContext page, String environment) {
        return new Faults()
                .attempt(() -> of(page, page.snapshot().environment(environment)))
                .orElse(null);
    }

    /** What holds it back, and how its Units do. One that takes no writes is never just green. */
    public List<Badge> states(EnvironmentSummary summary) {
        Badge units = Badge.overall(List.of(summary));
        return Stream.of(
                        trouble == null || summary.fault() != null ? null : Badge.FAULT.saying("Writes refused"),
                        closure.stop() == null ? null : Badge.STOPPED,
                        closure.freeze() == null ? null : new Badge("warn", "clock", "Frozen"),
                        holds.isEmpty() ? null : new Badge("warn", "back", "On hold"),
                        units.equals(Badge.SETTLED) && (trouble != null || !closure.isOpen()) ? null : units)
                .filter(Objects::nonNull)
                .toList();
    }

    /** What a Change would still wait for after resuming. */
    public List<String> afterResuming(Change change) {
        List<String> lifted = Stream.concat(
                        new WriteBlackout(closure.environment(), closure.time(), closure.stop(), null)
                                .reasons().stream(),
                        holds.stream().map(ControlRecord.Hold::inWords))
                .toList();
        return NewFindings.blockers(change).stream()
                .filter(reason -> !lifted.contains(reason))
                .toList();
    }

    public boolean canResume() {
        return closure.stop() != null || !holds.isEmpty();
    }
}
