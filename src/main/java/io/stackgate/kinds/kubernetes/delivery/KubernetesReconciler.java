package io.stackgate.kinds.kubernetes.delivery;

import io.stackgate.base.binding.Nodes;
import io.stackgate.kinds.effect.EffectContext;
import io.stackgate.kinds.effect.Reconciler;
import io.stackgate.kinds.effect.Reconciler.Teardown;
import io.stackgate.kinds.effect.Reconciler.Verification;
import io.stackgate.kinds.kubernetes.Delivery;
import io.stackgate.kinds.kubernetes.KubernetesManifests.Applied;
import io.stackgate.kinds.kubernetes.KubernetesManifests.AppliedResult;
import io.stackgate.kinds.kubernetes.KubernetesManifests.ObservedResult;
import io.stackgate.kinds.kubernetes.RenderedUnitSpec;
import io.stackgate.model.desired.UnitKind;
import java.util.Map;
import java.util.Optional;

/** Delivers a Unit's payload in the way that its spec chooses, whichever kind has rendered it. */
record KubernetesReconciler(UnitKind kind) implements Reconciler<RenderedUnitSpec> {

    @Override
    public boolean runsRepositoryCode() {
        return false;
    }

    @Override
    public Delivered reconcile(RenderedUnitSpec spec, EffectContext effect) {
        if (spec.delivery() instanceof Delivery.Direct direct) {
            new DirectDelivery(effect, spec, direct).deliver();
            // The inventory stays as rendered: with the default namespace in it, gitopsctr would prune live objects.
            Applied applied = new Applied(spec.materialization().digest().value(), spec.inventory());
            return new Delivered(new AppliedResult(applied), Map.of());
        }
        return new Delivered(
                new ObservedResult(observation(spec, effect).orElseThrow().await()), Map.of());
    }

    @Override
    public String plan(RenderedUnitSpec spec, EffectContext effect) {
        if (spec.delivery() instanceof Delivery.Direct direct) {
            return new DirectDelivery(effect, spec, direct).plan();
        }
        return observation(spec, effect)
                .map(ArgoObservation::plan)
                .orElse("Its delivery is external, so there is nothing to do.");
    }

    @Override
    public Verification verify(RenderedUnitSpec spec, EffectContext effect) {
        if (spec.delivery() instanceof Delivery.Direct direct) {
            return new DirectDelivery(effect, spec, direct).verify();
        }
        return observation(spec, effect).map(ArgoObservation::verify).orElseGet(Verification.Unsupported::new);
    }

    @Override
    public Teardown teardown(RenderedUnitSpec spec, EffectContext effect) {
        if (spec.delivery() instanceof Delivery.Direct direct) {
            return DirectTeardown.run(effect, spec, direct.kubeContext());
        }
        return observation(spec, effect)
                .map(ArgoObservation::teardown)
                .orElseGet(() -> new Teardown.Done(Nodes.object()));
    }

    @Override
    public boolean leavesNothingBehind(RenderedUnitSpec spec) {
        return !spec.needsReceipt();
    }

    private static Optional<ArgoObservation> observation(RenderedUnitSpec spec, EffectContext effect) {
        return spec.delivery() instanceof Delivery.External external
                ? Optional.ofNullable(external.observer()).map(observer -> new ArgoObservation(effect, observer))
                : Optional.empty();
    }
}
