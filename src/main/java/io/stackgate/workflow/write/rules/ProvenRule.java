package io.stackgate.workflow.write.rules;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.project.controls.Environment;
import io.stackgate.workflow.write.CheckedWrite;
import io.stackgate.workflow.write.LandingAttempt;
import io.stackgate.workflow.write.Objection;
import io.stackgate.workflow.write.Promote;
import io.stackgate.workflow.write.Rule;
import io.stackgate.workflow.write.proof.PromotionBasis;
import io.stackgate.workflow.write.proof.Unproven;
import java.util.List;
import java.util.Optional;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** What the source has not run is promoted only on purpose, and under {@code requirePromotion} only with a reason. */
@Component
@Order(95)
final class ProvenRule implements Rule {

    @Override
    public Optional<Objection> onCandidate(CheckedWrite checked) {
        PromotionBasis provenance = checked.candidate().provenance();
        if (provenance == null
                || !(checked.write().operation() instanceof Promote promote)
                || promote.allowUnproven() != null) {
            return Optional.empty();
        }
        if (promote.specificationRevision() == null && !provenance.commitsRun().isEmpty()) {
            String ran = Wording.list(provenance.commitsRun());
            return refusal(
                    "The default branch has moved on since %s ran commit %s, so this would take along what ran nowhere. Promote with specificationRevision=%s, apply the newer commit to %1$s first, or pass allowUnproven=<reason>."
                            .formatted(
                                    promote.from(), ran, provenance.commitsRun().size() == 1 ? ran : "<each of these>"),
                    provenance.unproven());
        }
        return underPolicy(checked.base().environment(), promote, provenance.unproven());
    }

    @Override
    public Optional<Objection> atLanding(LandingAttempt attempt) {
        return attempt.operation() instanceof Promote promote && promote.allowUnproven() == null
                ? underPolicy(attempt.base().environment(), promote, attempt.unproven())
                : Optional.empty();
    }

    private static Optional<Objection> underPolicy(Environment target, Promote promote, List<Unproven> unproven) {
        return unproven.isEmpty() || !target.policy().requirePromotion()
                ? Optional.empty()
                : refusal(
                        "The Policy of %s sets requirePromotion, so it takes only what has run in %s. Run it there first, or promote with allowUnproven=<reason>."
                                .formatted(target.name(), promote.from()),
                        unproven);
    }

    private static Optional<Objection> refusal(String detail, List<Unproven> unproven) {
        List<Fault> faults = unproven.stream().map(Unproven::fault).toList();
        return Optional.of(Objection.of(
                new Problem(ErrorCode.UNPROVEN, detail + " " + faults.get(0), faults, new Unproven.Refused(unproven))));
    }
}
