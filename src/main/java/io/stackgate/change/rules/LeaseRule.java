package io.stackgate.change.rules;

import io.stackgate.change.Checked;
import io.stackgate.change.LandingAttempt;
import io.stackgate.change.Leases;
import io.stackgate.change.Objection;
import io.stackgate.change.Rule;
import java.util.Optional;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** A Unit does not change while its effect is running. */
@Component
@Order(150)
final class LeaseRule implements Rule {
    @Override
    public Optional<Objection> onCandidate(Checked checked) {
        return Objection.from(
                () -> Leases.requireFree(checked.base(), checked.candidate().state()));
    }

    @Override
    public Optional<Objection> atLanding(LandingAttempt attempt) {
        return attempt.result().flatMap(result -> Objection.from(() -> Leases.requireFree(attempt.base(), result)));
    }
}
