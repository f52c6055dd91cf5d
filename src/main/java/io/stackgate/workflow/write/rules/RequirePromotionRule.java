package io.stackgate.workflow.write.rules;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Wording;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.controls.Environment;
import io.stackgate.workflow.write.LandingAttempt;
import io.stackgate.workflow.write.Objection;
import io.stackgate.workflow.write.Operation;
import io.stackgate.workflow.write.Rule;
import io.stackgate.workflow.write.Write;
import java.util.Optional;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** Under {@code requirePromotion}, nothing is applied directly. */
@Component
@Order(40)
final class RequirePromotionRule implements Rule {
    @Override
    public Optional<Objection> onRequest(EnvironmentState base, Write write) {
        return objection(base.environment(), write.operation());
    }

    @Override
    public Optional<Objection> atLanding(LandingAttempt attempt) {
        return objection(attempt.base().environment(), attempt.operation());
    }

    private static Optional<Objection> objection(Environment environment, Operation operation) {
        if (!operation.isPlainApply() || !environment.policy().requirePromotion()) {
            return Optional.empty();
        }
        String sources = environment.allowedSources().isEmpty()
                ? "an allowed source"
                : Wording.list(environment.allowedSources());
        return Optional.of(Objection.of(
                ErrorCode.PROMOTION_REQUIRED,
                "The Policy of %s sets requirePromotion, so it takes no plain apply. Promote from %s instead."
                        .formatted(environment.name(), sources)));
    }
}
