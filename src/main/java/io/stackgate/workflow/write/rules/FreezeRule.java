package io.stackgate.workflow.write.rules;

import io.stackgate.project.EnvironmentState;
import io.stackgate.project.WriteBlackout;
import io.stackgate.workflow.write.LandingAttempt;
import io.stackgate.workflow.write.Objection;
import io.stackgate.workflow.write.Rule;
import io.stackgate.workflow.write.Write;
import java.util.Optional;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** Nothing lands during a freeze or a stop, unless an admin has given it leave. */
@Component
@Order(170)
final class FreezeRule implements Rule {
    @Override
    public Optional<Objection> onRequest(EnvironmentState base, Write write) {
        return Optional.ofNullable(write.overrideFreeze())
                .flatMap(reason -> Objection.from(() -> WriteBlackout.requireMayOverride(
                        write.caller(), base.project().name(), base.name(), reason)));
    }

    @Override
    public Optional<Objection> atLanding(LandingAttempt attempt) {
        WriteBlackout closure = attempt.closure().despite(attempt.waiver());
        return closure.isOpen() ? Optional.empty() : Optional.of(new Objection(closure.refusal(), closure.reasons()));
    }
}
