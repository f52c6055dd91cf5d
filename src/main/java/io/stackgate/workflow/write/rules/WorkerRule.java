package io.stackgate.workflow.write.rules;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.project.EnvironmentState;
import io.stackgate.workflow.write.Objection;
import io.stackgate.workflow.write.Operation;
import io.stackgate.workflow.write.Rule;
import java.util.Optional;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** A worker writes no desired state. */
@Component
@Order(20)
final class WorkerRule implements Rule {
    @Override
    public Optional<Objection> toOperation(EnvironmentState base, Operation operation) {
        return base.project().settings().worker()
                ? Optional.of(
                        Objection.of(
                                ErrorCode.CONFLICT,
                                "This instance is a worker, which writes no desired state. Send the request to the main instance."))
                : Optional.empty();
    }
}
