package io.stackgate.workflow.write.rules;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.model.state.DesiredState;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.roles.Caller;
import io.stackgate.project.roles.Person;
import io.stackgate.workflow.write.AutoPromotionHolds;
import io.stackgate.workflow.write.Objection;
import io.stackgate.workflow.write.Rule;
import java.util.Optional;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** An auto-promotion does not undo a rollback. */
@Component
@Order(180)
final class HoldRule implements Rule {
    @Override
    public Optional<Objection> toResult(EnvironmentState base, Person requester, DesiredState result) {
        return requester.is(Caller.AUTO_PROMOTION)
                ? AutoPromotionHolds.whyNot(base, result).map(reason -> Objection.of(ErrorCode.FROZEN, reason))
                : Optional.empty();
    }
}
