package io.stackgate.workflow.write.rules;

import io.stackgate.project.EnvironmentState;
import io.stackgate.workflow.write.LandingAttempt;
import io.stackgate.workflow.write.Objection;
import io.stackgate.workflow.write.Rule;
import io.stackgate.workflow.write.Write;
import io.stackgate.workflow.write.integrity.DamageCheck;
import java.util.Optional;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** Nothing is written while the desired branch, or a signed branch that says what may be, cannot be trusted. */
@Component
@Order(60)
final class DamageRule implements Rule {
    private final DamageCheck damage;

    DamageRule(DamageCheck damage) {
        this.damage = damage;
    }

    @Override
    public Optional<Objection> onRequest(EnvironmentState base, Write write) {
        return objection(base);
    }

    @Override
    public Optional<Objection> atLanding(LandingAttempt attempt) {
        return objection(attempt.base());
    }

    private Optional<Objection> objection(EnvironmentState base) {
        return Objection.from(() -> damage.requireWritable(base));
    }
}
