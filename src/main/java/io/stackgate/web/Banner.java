package io.stackgate.web;

import io.stackgate.problem.Faults;
import io.stackgate.project.Closure;
import io.stackgate.project.ControlLog;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Intervention;
import io.stackgate.project.Role;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What holds an environment back, as its pages show it.
 *
 * @param mayOverride whether something is in force that this caller may pass
 */
record Banner(Closure closure, @Nullable Intervention hold, boolean mayOverride) {
    static Banner of(Visit visit, EnvironmentState state) {
        Closure closure = Closure.of(state, visit.words().now());
        return new Banner(
                closure,
                new ControlLog(state.snapshot(), state.name()).read().hold(),
                !closure.isOpen()
                        && visit.caller().has(Role.ADMIN, state.project().name(), state.name(), Optional.empty()));
    }

    /** Null if the environment is not declared, or has a fault. */
    static @Nullable Banner of(Visit visit, String environment) {
        return new Faults()
                .attempt(() -> of(visit, visit.snapshot().environment(environment)))
                .orElse(null);
    }

    public boolean canResume() {
        return closure.stop() != null || hold != null;
    }
}
