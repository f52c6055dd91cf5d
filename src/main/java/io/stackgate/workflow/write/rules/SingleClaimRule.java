package io.stackgate.workflow.write.rules;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Problem;
import io.stackgate.model.composition.Finding;
import io.stackgate.model.state.DesiredState;
import io.stackgate.project.EnvironmentState;
import io.stackgate.workflow.write.Certifier;
import io.stackgate.workflow.write.CheckedWrite;
import io.stackgate.workflow.write.LandingAttempt;
import io.stackgate.workflow.write.Objection;
import io.stackgate.workflow.write.Operation;
import io.stackgate.workflow.write.Rule;
import java.util.List;
import java.util.Optional;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** A fleet takes no object that another Unit has, whatever the Policy says. */
@Component
@Order(160)
record SingleClaimRule(Certifier certifier) implements Rule {

    @Override
    public Optional<Objection> onCandidate(CheckedWrite checked) {
        return objection(
                checked.base(), checked.write().operation(), checked.candidate().state());
    }

    @Override
    public Optional<Objection> atLanding(LandingAttempt attempt) {
        return attempt.result()
                .filter(unused -> !attempt.base().environment().policy().refusesNewFindings())
                .flatMap(result -> objection(attempt.base(), attempt.operation(), result));
    }

    private Optional<Objection> objection(EnvironmentState base, Operation operation, DesiredState result) {
        List<Fault> clashes = operation.claimsAlone()
                ? certifier.newFindings(base, result).stream()
                        .filter(finding -> finding.rule().equals("claimed-twice"))
                        .map(Finding::fault)
                        .toList()
                : List.of();
        return clashes.isEmpty()
                ? Optional.empty()
                : Optional.of(new Objection(
                        new Problem(ErrorCode.NOT_CERTIFIED, clashes),
                        clashes.stream().map(Fault::toString).toList()));
    }
}
