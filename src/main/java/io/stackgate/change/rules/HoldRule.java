package io.stackgate.change.rules;

import io.stackgate.change.LandingAttempt;
import io.stackgate.change.Objection;
import io.stackgate.change.Rule;
import io.stackgate.problem.ErrorCode;
import io.stackgate.project.Caller;
import io.stackgate.project.ControlLog;
import java.util.Optional;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** An auto-promotion does not undo a rollback. */
@Component
@Order(180)
final class HoldRule implements Rule {
    @Override
    public Optional<Objection> atLanding(LandingAttempt attempt) {
        return attempt.requester().is(Caller.AUTO_PROMOTION)
                ? new ControlLog(attempt.base())
                        .read()
                        .holdInWords()
                        .map(reason -> Objection.of(ErrorCode.FROZEN, reason))
                : Optional.empty();
    }
}
