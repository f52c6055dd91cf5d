package io.stackgate.workflow.write.rules;

import io.stackgate.model.state.DesiredState;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.roles.Person;
import io.stackgate.workflow.write.Objection;
import io.stackgate.workflow.write.Rule;
import io.stackgate.workflow.write.leases.Leases;
import java.util.Optional;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** A Unit does not change while its effect is running. */
@Component
@Order(150)
final class LeaseRule implements Rule {
    @Override
    public Optional<Objection> toResult(EnvironmentState base, Person requester, DesiredState result) {
        return Objection.from(() -> Leases.requireFree(base, result));
    }
}
