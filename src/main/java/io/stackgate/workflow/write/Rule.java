package io.stackgate.workflow.write;

import io.stackgate.model.state.DesiredState;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.roles.Person;
import java.util.Optional;

/**
 * One condition that a write has to meet. A rule is a bean that implements the moments at which it applies; its
 * {@code @Order} says whose objection is heard first. Direct writes, Changes, dry runs and buttons all ask it.
 */
public interface Rule {
    /** Before the operation is worked out. An objection refuses the request, and disables its button. */
    default Optional<Objection> onRequest(EnvironmentState base, Write write) {
        return toOperation(base, write.operation());
    }

    /** Once its result is known. An objection refuses the request, also in a gated environment. */
    default Optional<Objection> onCandidate(CheckedWrite checked) {
        return toResult(
                checked.base(),
                checked.write().caller().person(),
                checked.candidate().state());
    }

    /** Before the desired branch moves. An objection refuses a direct write, and has a Change wait. */
    default Optional<Objection> atLanding(LandingAttempt attempt) {
        return toOperation(attempt.base(), attempt.operation())
                .or(() -> attempt.result().flatMap(result -> toResult(attempt.base(), attempt.requester(), result)));
    }

    /** For a rule that asks the same on request and at landing. */
    default Optional<Objection> toOperation(EnvironmentState base, Operation operation) {
        return Optional.empty();
    }

    /** For a rule that asks the same of the candidate and at landing. */
    default Optional<Objection> toResult(EnvironmentState base, Person requester, DesiredState result) {
        return Optional.empty();
    }

    /** The one that counts a Change's approvals, which can be asked alone. */
    interface OfApprovals extends Rule {}
}
