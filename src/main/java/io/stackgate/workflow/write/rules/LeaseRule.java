package io.stackgate.workflow.write.rules;

import io.stackgate.workflow.write.CheckedWrite;
import io.stackgate.workflow.write.LandingAttempt;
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
    public Optional<Objection> onCandidate(CheckedWrite checked) {
        return Objection.from(
                () -> Leases.requireFree(checked.base(), checked.candidate().state()));
    }

    @Override
    public Optional<Objection> atLanding(LandingAttempt attempt) {
        return attempt.result().flatMap(result -> Objection.from(() -> Leases.requireFree(attempt.base(), result)));
    }
}
