package io.stackgate.workflow.write.rules;

import io.stackgate.project.EnvironmentState;
import io.stackgate.workflow.write.Objection;
import io.stackgate.workflow.write.Operation;
import io.stackgate.workflow.write.Rollback;
import io.stackgate.workflow.write.Rule;
import java.util.Optional;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** While an Environment or its Policy has a fault, only a rollback goes on, by the last valid one. */
@Component
@Order(30)
final class ValidControlsRule implements Rule {
    @Override
    public Optional<Objection> toOperation(EnvironmentState base, Operation operation) {
        return operation instanceof Rollback ? Optional.empty() : Objection.from(base.environment()::requireValid);
    }
}
