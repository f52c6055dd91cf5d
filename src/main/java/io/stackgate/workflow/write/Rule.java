package io.stackgate.workflow.write;

import io.stackgate.project.EnvironmentState;
import java.util.Optional;

/**
 * One condition that a write has to meet. A rule is a bean that implements the moments at which it applies; its
 * {@code @Order} says whose objection is heard first. Direct writes, Changes, dry runs and buttons all ask it.
 */
public interface Rule {
    /** Before the operation is worked out. An objection refuses the request, and disables its button. */
    default Optional<Objection> onRequest(EnvironmentState base, Write write) {
        return Optional.empty();
    }

    /** Once its result is known. An objection refuses the request, also in a gated environment. */
    default Optional<Objection> onCandidate(CheckedWrite checked) {
        return Optional.empty();
    }

    /** Before the desired branch moves. An objection refuses a direct write, and has a Change wait. */
    default Optional<Objection> atLanding(LandingAttempt attempt) {
        return Optional.empty();
    }
}
