package io.stackgate.project.controls;

import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.problem.Problem;
import io.stackgate.model.source.EnvironmentDocument;
import io.stackgate.model.source.ProjectDocument;
import io.stackgate.project.policy.Policy;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * An environment with every control worked out: its branches, its gate and its Policy.
 *
 * @param fault what is wrong with its declaration at the default branch's head. All else is then the last valid one
 */
public record Environment(
        String name,
        EnvironmentDocument.Spec spec,
        Policy.Spec policy,
        String desiredRef,
        String observedRef,
        String candidateTemplate,
        Optional<String> leaseRef,
        Optional<Problem> fault) {

    static Environment of(ProjectDocument project, EnvironmentDocument document, Policy.Spec policy) {
        String name = document.metadata().name();
        ProjectDocument.RefTemplates defaults =
                project.spec().environmentDefaults().refs();
        EnvironmentDocument.Refs own = document.spec().refs();
        UnaryOperator<String> branch =
                template -> template.replace("{environment}", name).replaceFirst("^refs/heads/", "");
        return new Environment(
                name,
                document.spec(),
                policy,
                branch.apply(requireNonNullElse(own.desired(), defaults.desired())),
                branch.apply(requireNonNullElse(own.observed(), defaults.observed())),
                branch.apply(requireNonNullElse(own.candidate(), defaults.candidate())),
                project.leaseRef().map(branch),
                Optional.empty());
    }

    Environment gated() {
        EnvironmentDocument.Spec gated = new EnvironmentDocument.Spec(
                spec.refs(), EnvironmentDocument.ChangeGate.PULL_REQUEST, spec.promotion(), spec.promotionPolicy());
        return new Environment(name, gated, policy, desiredRef, observedRef, candidateTemplate, leaseRef, fault);
    }

    Environment despite(Problem atTheHead) {
        return new Environment(
                name, spec, policy, desiredRef, observedRef, candidateTemplate, leaseRef, Optional.of(atTheHead));
    }

    /** Refuses what may not go by the last valid declaration. */
    public void requireValid() {
        fault.ifPresent(problem -> {
            throw new Problem(problem.code(), problem.faults());
        });
    }

    List<String> stateRefs() {
        return List.of(desiredRef, observedRef);
    }

    List<String> allRefs() {
        return Stream.concat(Stream.of(desiredRef, observedRef, candidateRef("apply", "0")), leaseRef.stream())
                .distinct()
                .toList();
    }

    public boolean isGated() {
        return spec.changeGate() == EnvironmentDocument.ChangeGate.PULL_REQUEST;
    }

    /** Whether a Unit that is only rendered counts as proven here. */
    public boolean renderedSuffices() {
        return spec.promotionPolicy().minimumEvidence() == EnvironmentDocument.MinimumEvidence.MATERIALIZED;
    }

    /** The branch that holds the last failure or drift of each Unit. */
    public String outcomesRef() {
        return "stackgate/outcomes/" + name;
    }

    /** Where the service keeps leases if the Project names no branch for them. */
    public String ownLeaseRef() {
        return "stackgate/leases/" + name;
    }

    public List<String> allowedSources() {
        return spec.promotion().allowedSources();
    }

    /** What the name of each of its candidate branches starts with. */
    public String candidatePrefix() {
        return candidateTemplate.split("\\{", 2)[0];
    }

    /** A template without an id gets one appended, since several Changes may be open at once. */
    public String candidateRef(String operation, String id) {
        return (candidateTemplate.contains("{id}") ? candidateTemplate : candidateTemplate + "-{id}")
                .replace("{operation}", operation)
                .replace("{id}", id);
    }
}
