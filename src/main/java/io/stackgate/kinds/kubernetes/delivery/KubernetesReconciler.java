package io.stackgate.kinds.kubernetes.delivery;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.tree.Revision;
import io.stackgate.kinds.effect.EffectContext;
import io.stackgate.kinds.effect.Reconciler;
import io.stackgate.kinds.effect.Reconciler.Teardown;
import io.stackgate.kinds.effect.Reconciler.Verification;
import io.stackgate.kinds.kubernetes.Delivery;
import io.stackgate.kinds.kubernetes.KubernetesManifests.Applied;
import io.stackgate.kinds.kubernetes.KubernetesManifests.AppliedResult;
import io.stackgate.kinds.kubernetes.KubernetesManifests.Observed;
import io.stackgate.kinds.kubernetes.KubernetesManifests.ObservedResult;
import io.stackgate.kinds.kubernetes.RenderedUnitSpec;
import io.stackgate.model.desired.UnitKind;
import java.util.Map;
import java.util.Optional;

/** Delivers a Unit's payload in the way that its spec chooses, whichever kind has rendered it. */
record KubernetesReconciler<D extends RenderedUnitSpec>(UnitKind kind, Class<D> desiredType) implements Reconciler<D> {

    @Override
    public boolean runsRepositoryCode() {
        return false;
    }

    @Override
    public Delivered reconcile(D spec, EffectContext effect) {
        if (spec.delivery() instanceof Delivery.Direct direct) {
            new DirectDelivery(effect, spec, direct).deliver();
            // The inventory stays as rendered: with the default namespace in it, gitopsctr would prune live objects.
            return new Delivered(
                    new AppliedResult(
                            new Applied(spec.materialization().digest().value(), spec.inventory())),
                    Map.of());
        }
        Delivery.Observer observer = observer(spec).orElseThrow();
        Revision reported = new ArgoObservation(effect, observer).await();
        return new Delivered(
                new ObservedResult(new Observed(
                        observer.application(), reported.hex(), ArgoObservation.SYNCED, ArgoObservation.HEALTHY)),
                Map.of());
    }

    @Override
    public String plan(D spec, EffectContext effect) {
        if (spec.delivery() instanceof Delivery.Direct direct) {
            return new DirectDelivery(effect, spec, direct).plan();
        }
        return observer(spec)
                .map(observer -> new ArgoObservation(effect, observer).plan())
                .orElse("Its delivery is external, so there is nothing to do.");
    }

    @Override
    public Verification verify(D spec, EffectContext effect) {
        if (spec.delivery() instanceof Delivery.Direct direct) {
            return new DirectDelivery(effect, spec, direct).verify();
        }
        return observer(spec)
                .map(observer -> new ArgoObservation(effect, observer).verify())
                .orElseGet(Verification.Unsupported::new);
    }

    @Override
    public Teardown teardown(D spec, EffectContext effect) {
        if (spec.delivery() instanceof Delivery.Direct direct) {
            return DirectTeardown.run(effect, spec, direct.kubeContext());
        }
        return observer(spec)
                .map(observer -> new ArgoObservation(effect, observer).teardown())
                .orElseGet(() -> new Teardown.Done(Nodes.object()));
    }

    @Override
    public boolean leavesNothingBehind(D spec) {
        return !spec.needsReceipt();
    }

    private static Optional<Delivery.Observer> observer(RenderedUnitSpec spec) {
        return spec.delivery() instanceof Delivery.External external
                ? Optional.ofNullable(external.observer())
                : Optional.empty();
    }
}
