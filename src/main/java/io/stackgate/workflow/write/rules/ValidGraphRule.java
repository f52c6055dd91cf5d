package io.stackgate.workflow.write.rules;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Problem;
import io.stackgate.model.state.GraphRules;
import io.stackgate.workflow.write.CheckedWrite;
import io.stackgate.workflow.write.Objection;
import io.stackgate.workflow.write.Rule;
import java.util.List;
import java.util.Optional;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** The result is a valid desired state. */
@Component
@Order(80)
final class ValidGraphRule implements Rule {
    @Override
    public Optional<Objection> onCandidate(CheckedWrite checked) {
        List<Fault> faults = GraphRules.checkChange(
                checked.base().desired(), checked.candidate().state());
        return faults.stream()
                .findFirst()
                .map(first -> Objection.of(new Problem(
                        ErrorCode.CONFLICT, "The result would not be a valid desired state. " + first, faults)));
    }
}
