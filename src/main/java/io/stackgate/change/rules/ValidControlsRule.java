package io.stackgate.change.rules;

import io.stackgate.change.LandingAttempt;
import io.stackgate.change.Objection;
import io.stackgate.change.Operation;
import io.stackgate.change.Rollback;
import io.stackgate.change.Rule;
import io.stackgate.change.Write;
import io.stackgate.project.EnvironmentState;
import java.util.Optional;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** While an Environment or its Policy has a fault, only a rollback goes on, by the last valid one. */
@Component
@Order(30)
final class ValidControlsRule implements Rule {
    @Override
    public Optional<Objection> onRequest(EnvironmentState base, Write write) {
        return objection(base, write.operation());
    }

    @Override
    public Optional<Objection> atLanding(LandingAttempt attempt) {
        return objection(attempt.base(), attempt.operation());
    }

    private static Optional<Objection> objection(EnvironmentState base, Operation operation) {
        return operation instanceof Rollback ? Optional.empty() : Objection.from(base.environment()::requireValid);
    }
}
