package io.stackgate.workflow.write.rules;

import io.stackgate.project.EnvironmentState;
import io.stackgate.workflow.write.Objection;
import io.stackgate.workflow.write.Operation;
import io.stackgate.workflow.write.Rule;
import io.stackgate.workflow.write.integrity.DamageCheck;
import java.util.Optional;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** Nothing is written while the desired branch, or a signed branch that says what may be, cannot be trusted. */
@Component
@Order(60)
record DamageRule(DamageCheck damage) implements Rule {

    @Override
    public Optional<Objection> toOperation(EnvironmentState base, Operation operation) {
        return Objection.from(() -> damage.requireWritable(base));
    }
}
