package io.stackgate.change.rules;

import io.stackgate.change.Checked;
import io.stackgate.change.Objection;
import io.stackgate.change.Rule;
import io.stackgate.problem.ErrorCode;
import io.stackgate.problem.Fault;
import io.stackgate.problem.Problem;
import io.stackgate.resource.GraphRules;
import java.util.List;
import java.util.Optional;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** The result is a valid desired state. */
@Component
@Order(80)
final class ValidGraphRule implements Rule {
    @Override
    public Optional<Objection> onCandidate(Checked checked) {
        List<Fault> faults = GraphRules.checkChange(
                checked.base().desired(), checked.candidate().state());
        return faults.stream()
                .findFirst()
                .map(first -> Objection.of(new Problem(
                        ErrorCode.CONFLICT, "The result would not be a valid desired state. " + first, faults)));
    }
}
