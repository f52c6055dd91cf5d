package io.stackgate.workflow.write.rules;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Wording;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.controls.Environment;
import io.stackgate.workflow.write.Objection;
import io.stackgate.workflow.write.Operation;
import io.stackgate.workflow.write.Promote;
import io.stackgate.workflow.write.Rule;
import java.util.Optional;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** A promotion comes from an environment that its target names. */
@Component
@Order(50)
final class AllowedSourceRule implements Rule {
    @Override
    public Optional<Objection> toOperation(EnvironmentState base, Operation operation) {
        Environment target = base.environment();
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
