package io.stackgate.workflow.write.rules;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Revision;
import io.stackgate.project.EnvironmentState;
import io.stackgate.workflow.write.Objection;
import io.stackgate.workflow.write.Rule;
import io.stackgate.workflow.write.Write;
import java.util.Optional;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** A write that names the head which its caller has seen is made on that head. */
@Component
@Order(70)
final class ExpectedHeadRule implements Rule {
    @Override
    public Optional<Objection> onRequest(EnvironmentState base, Write write) {
        String head = base.desiredRevision().map(Revision::hex).orElse(Revision.NONE);
        return Optional.ofNullable(write.expectedRevision())
                .filter(expected -> !head.equalsIgnoreCase(expected))
                .map(expected -> Objection.of(
                        ErrorCode.HEAD_MOVED,
                        "The head of %s is %s, not the expectedRevision %s. Look at what has changed, then try again."
                                .formatted(base.environment().desiredRef(), head, Wording.quote(expected))));
    }
}
