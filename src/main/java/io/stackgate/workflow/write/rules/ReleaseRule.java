package io.stackgate.workflow.write.rules;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Problem;
import io.stackgate.model.app.AppStack;
import io.stackgate.model.resource.Address;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.policy.Policy;
import io.stackgate.project.roles.Caller;
import io.stackgate.workflow.app.Deploy;
import io.stackgate.workflow.write.CheckedWrite;
import io.stackgate.workflow.write.Objection;
import io.stackgate.workflow.write.Operation;
import io.stackgate.workflow.write.Rule;
import io.stackgate.workflow.write.proof.Unproven;
import io.stackgate.workflow.write.releases.DeploymentLog;
import io.stackgate.workflow.write.releases.ReleaseProof;
import io.stackgate.workflow.write.releases.RunningApp;
import java.util.List;
import java.util.Optional;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** A Release comes only where it is proven in a source, or with a reason. Automation never brings back what was rolled back. */
@Component
@Order(96)
record ReleaseRule(ReleaseProof proof) implements Rule {
    @Override
    public Optional<Objection> toOperation(EnvironmentState base, Operation operation) {
        if (!(operation instanceof Deploy deploy) || deploy.allowUnproven() != null) {
            return Optional.empty();
        }
        Policy.Spec policy = base.environment().policy();
        if (base.environment().allowedSources().isEmpty()
                && (policy.requirePromotion() || !policy.requireChecks().isEmpty())) {
            return Optional.of(Objection.of(
                    ErrorCode.PROMOTION_REQUIRED,
                    "The Policy of %s sets %s, but its Environment allows no source. Name one under promotion.allowedSources."
                            .formatted(base.name(), policy.requirePromotion() ? "requirePromotion" : "requireChecks")));
        }
        List<Unproven> lacking = deploy.releases().stream()
                .flatMap(release -> proof
                        .whyNot(base, release)
                        .map(why -> new Unproven(
                                Address.of(release.app(), AppStack.UNIT),
                                "The Release " + release + " is not proven. " + why))
                        .stream())
                .toList();
        List<String> reasons = lacking.stream().map(Unproven::reason).toList();
        return lacking.isEmpty()
                ? Optional.empty()
                : Optional.of(new Objection(
                        new Problem(
                                ErrorCode.UNPROVEN,
                                String.join(" ", reasons) + " For a hotfix, pass allowUnproven=<reason>.",
                                reasons.stream().map(Fault::of).toList(),
                                new Unproven.Refused(lacking)),
                        reasons));
    }

    @Override
    public Optional<Objection> onCandidate(CheckedWrite checked) {
        if (!checked.write().caller().person().is(Caller.AUTO_PROMOTION)) {
            return Optional.empty();
        }
        EnvironmentState after = checked.base().withDesired(checked.candidate().state());
        return checked.write().operation().apps().stream()
                .flatMap(app -> RunningApp.in(after, app).stream())
                .filter(app -> DeploymentLog.of(checked.base())
                        .history(app.release().app())
                        .rolledBack()
                        .contains(app.fingerprint()))
                .findFirst()
                .map(app -> Objection.of(
                        ErrorCode.CONFLICT,
                        "%s would deliver just what was rolled back in %s. Automation goes on with the next Release; to bring this one, deploy it by hand."
                                .formatted(app.release(), after.name())));
    }
}
