package io.stackgate.kinds.effect;

import io.stackgate.model.desired.UnitKind;
import io.stackgate.model.desired.UnitSpec;
import io.stackgate.model.observed.Artifact;
import java.util.Map;
import tools.jackson.databind.node.ObjectNode;

/**
 * Makes the world match one kind of Unit. A method fails by throwing a problem whose detail is the reason, and is
 * cancelled by an interrupt of its thread. All may be called for several Units at once.
 *
 * @param <D> the kind's desired spec
 */
public interface Reconciler<D extends UnitSpec> {

    UnitKind kind();

    /** Whether it runs code from the repository, which can then read whatever the service's user can. */
    boolean runsRepositoryCode();

    /** Delivers the Unit. Doing so again must be harmless. */
    Delivered reconcile(D spec, EffectContext effect);

    /** Says in one line what {@link #reconcile} would do, and logs the details. It changes nothing. */
    String plan(D spec, EffectContext effect);

    /** Compares the world with the Unit. It changes nothing. */
    default Verification verify(D spec, EffectContext effect) {
        return new Verification.Unsupported();
    }

    /** Takes away what the Unit has delivered, as far as that can be proven. */
    Teardown teardown(D spec, EffectContext effect);

    /** Whether a teardown has nothing to do, so that it needs neither a lease nor leave to run the driver. */
    default boolean leavesNothingBehind(D spec) {
        return false;
    }

    /**
     * What goes into the Receipt.
     *
     * @param result a value of the kind's result type
     */
    record Delivered(Object result, Map<String, Artifact> artifacts) {}

    /** What a comparison found. */
    sealed interface Verification {
        /** The world is as the Unit says. */
        record InSync() implements Verification {}

        /** It is not; the reason is one line. */
        record Drift(String reason) implements Verification {}

        /** The kind cannot tell. */
        record Unsupported() implements Verification {}
    }

    /** How far a teardown got. */
    sealed interface Teardown {
        /** Nothing of the Unit is left that should be gone. The details are recorded as evidence. */
        record Done(ObjectNode details) implements Teardown {}

        /** It cannot be proven gone. The reason says what a person can do. */
        record Waiting(String reason) implements Teardown {}
    }
}
