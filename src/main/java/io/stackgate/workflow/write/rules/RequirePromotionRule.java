package io.stackgate.workflow.write.rules;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Wording;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.controls.Environment;
import io.stackgate.workflow.write.Objection;
import io.stackgate.workflow.write.Operation;
import io.stackgate.workflow.write.Rule;
import java.util.Optional;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** Under {@code requirePromotion}, nothing is applied directly. */
@Component
@Order(40)
final class RequirePromotionRule implements Rule {
    @Override
    public Optional<Objection> toOperation(EnvironmentState base, Operation operation) {
        Environment environment = base.environment();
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
