package io.stackgate.change.rules;

import io.stackgate.change.Checked;
import io.stackgate.change.Holds;
import io.stackgate.change.LandingAttempt;
import io.stackgate.change.Objection;
import io.stackgate.change.Rule;
import io.stackgate.problem.ErrorCode;
import io.stackgate.project.Caller;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Person;
import io.stackgate.resource.DesiredState;
import java.util.Optional;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** An auto-promotion does not undo a rollback. */
@Component
@Order(180)
final class HoldRule implements Rule {
    @Override
    public Optional<Objection> onCandidate(Checked checked) {
        return objection(
                checked.write().caller().person(),
                checked.base(),
                checked.candidate().state());
    }

    @Override
    public Optional<Objection> atLanding(LandingAttempt attempt) {
        return attempt.result().flatMap(result -> objection(attempt.requester(), attempt.base(), result));
    }

    private static Optional<Objection> objection(Person requester, EnvironmentState base, DesiredState result) {
        return requester.is(Caller.AUTO_PROMOTION)
                ? Holds.whyNot(base, result).map(reason -> Objection.of(ErrorCode.FROZEN, reason))
                : Optional.empty();
    }
}
