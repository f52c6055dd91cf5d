package io.stackgate.workflow.write.rules;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.model.composition.Finding;
import io.stackgate.project.EnvironmentState;
import io.stackgate.workflow.write.Certifier;
import io.stackgate.workflow.write.LandingAttempt;
import io.stackgate.workflow.write.Objection;
import io.stackgate.workflow.write.Rule;
import java.util.List;
import java.util.Optional;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** Under {@code certification: refuse-new}, a write adds no finding. */
@Component
@Order(140)
record CertificationRule(Certifier certifier) implements Rule {

    @Override
    public Optional<Objection> atLanding(LandingAttempt attempt) {
        EnvironmentState base = attempt.base();
        if (!base.environment().policy().refusesNewFindings()
                || !attempt.operation().needsReview()) {
            return Optional.empty();
        }
        return attempt.result()
                .map(result -> certifier.newFindings(base, result))
                .filter(findings -> !findings.isEmpty())
                .map(findings -> new Objection(
                        refusal(base.name(), findings),
                        findings.stream().map(Certifier::refusing).toList()));
    }

    private static Problem refusal(String environment, List<Finding> findings) {
        return new Problem(
                ErrorCode.NOT_CERTIFIED,
                "The Policy of %s sets certification: refuse-new, and this would add %s. %s What the cluster has by other means can be listed in the Policy's suppliedByCluster."
                        .formatted(
                                environment,
                                Wording.count(findings.size(), "finding"),
                                findings.get(0).fault()),
                findings.stream().map(Finding::fault).toList(),
                new Certifier.Refused(findings));
    }
}
