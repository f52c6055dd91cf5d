package io.stackgate.kinds.effect;

import io.stackgate.base.binding.Nodes;
import io.stackgate.model.desired.UnitSpec;

/** Builds an artifact from the Unit's source, and publishes it. */
public interface BuildReconciler<D extends UnitSpec> extends Reconciler<D> {

    @Override
    default boolean runsRepositoryCode() {
        return true;
    }

    /** What was published stays: other environments may run it, and a rollback may want it again. */
    @Override
    default Teardown teardown(D spec, EffectContext effect) {
        return new Teardown.Done(Nodes.object().put("artifactsRetained", true));
    }

    @Override
    default boolean leavesNothingBehind(D spec) {
        return true;
    }
}
