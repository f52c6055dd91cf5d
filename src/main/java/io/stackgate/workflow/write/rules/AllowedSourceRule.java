package io.stackgate.workflow.write.rules;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Wording;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.controls.Environment;
import io.stackgate.workflow.write.LandingAttempt;
import io.stackgate.workflow.write.Objection;
import io.stackgate.workflow.write.Operation;
import io.stackgate.workflow.write.Promote;
import io.stackgate.workflow.write.Rule;
import io.stackgate.workflow.write.Write;
import java.util.Optional;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** A promotion comes from an environment that its target names. */
@Component
@Order(50)
final class AllowedSourceRule implements Rule {
    @Override
    public Optional<Objection> onRequest(EnvironmentState base, Write write) {
        return objection(base.environment(), write.operation());
    }

    @Override
    public Optional<Objection> atLanding(LandingAttempt attempt) {
        return objection(attempt.base().environment(), attempt.operation());
    }

    private static Optional<Objection> objection(Environment target, Operation operation) {
        if (!(operation instanceof Promote promote) || target.allowedSources().contains(promote.from())) {
            return Optional.empty();
        }
        String refused = promote.from().isEmpty()
                ? "Nothing can be promoted into " + target.name()
                : Wording.quote(promote.from()) + " is not an allowed source for " + target.name();
        String allowed = target.allowedSources().isEmpty() ? "none" : Wording.list(target.allowedSources());
        return Optional.of(Objection.of(
                ErrorCode.INVALID,
                "%s. It allows %s; that is promotion.allowedSources in its Environment on the default branch."
                        .formatted(refused, allowed)));
    }
}
