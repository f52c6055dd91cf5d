package io.stackgate.kinds.kubernetes;

import io.stackgate.binding.Nodes;
import io.stackgate.driver.Effect;
import io.stackgate.driver.Reconciler;
import io.stackgate.kinds.kubernetes.KubernetesManifests.Applied;
import io.stackgate.kinds.kubernetes.KubernetesManifests.AppliedResult;
import io.stackgate.kinds.kubernetes.KubernetesManifests.Item;
import io.stackgate.kinds.kubernetes.KubernetesManifests.Observed;
import io.stackgate.kinds.kubernetes.KubernetesManifests.ObservedResult;
import io.stackgate.manifest.KubernetesObject.Identity;
import io.stackgate.resource.UnitKind;
import io.stackgate.tree.Revision;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Delivers a Unit's payload in the way that its spec chooses, whichever kind has rendered it. */
record KubernetesReconciler<D extends Rendered>(UnitKind kind, Class<D> desiredType) implements Reconciler<D> {

    @Override
    public boolean runsRepositoryCode() {
        return false;
    }

    @Override
    public Delivered reconcile(D spec, Effect effect) {
        if (spec.delivery() instanceof Delivery.Direct direct) {
            delivery(spec, direct, effect).deliver();
            // The inventory stays as rendered. Had it the default namespace filled in, gitopsctr would prune live
            // objects.
            return new Delivered(
                    new AppliedResult(
                            new Applied(spec.materialization().digest().value(), inventory(spec))),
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
    public String plan(D spec, Effect effect) {
        if (spec.delivery() instanceof Delivery.Direct direct) {
            return delivery(spec, direct, effect).plan();
        }
        return observer(spec)
                .map(observer -> new ArgoObservation(effect, observer).plan())
                .orElse("Its delivery is external, so there is nothing to do.");
    }

    @Override
    public Verification verify(D spec, Effect effect) {
        if (spec.delivery() instanceof Delivery.Direct direct) {
            return delivery(spec, direct, effect).verify();
        }
        return observer(spec)
                .map(observer -> new ArgoObservation(effect, observer).verify())
                .orElseGet(Verification.Unsupported::new);
    }

    @Override
    public Teardown teardown(D spec, Effect effect) {
        if (spec.delivery() instanceof Delivery.Direct direct) {
            return DirectTeardown.run(
                    effect, footprint(spec, direct.kubeContext(), inventory(spec)), receipted(spec, direct, effect));
        }
        return observer(spec)
                .map(observer -> new ArgoObservation(effect, observer).teardown())
                .orElseGet(() -> new Teardown.Done(Nodes.object()));
    }

    @Override
    public boolean leavesNothingBehind(D spec) {
        return !spec.needsReceipt();
    }

    private static DirectDelivery delivery(Rendered spec, Delivery.Direct direct, Effect effect) {
        return new DirectDelivery(
                effect,
                direct,
                footprint(spec, direct.kubeContext(), inventory(spec)),
                receipted(spec, direct, effect));
    }

    /** What the last Receipt lists, in the context and the default namespace of the version that it was written for. */
    private static Optional<Footprint> receipted(Rendered spec, Delivery.Direct direct, Effect effect) {
        if (!(effect.previousResult(KubernetesManifests.Result.class).orElse(null) instanceof AppliedResult result)) {
            return Optional.empty();
        }
        Rendered then = effect.previousSpec(Rendered.class).orElse(spec);
        String context = (then.delivery() instanceof Delivery.Direct earlier ? earlier : direct).kubeContext();
        return Optional.of(footprint(then, context, result.applied().inventory()));
    }

    /** What the environment's other Units deliver to a context. */
    static List<Footprint> neighbours(Effect effect, String context) {
        return effect.neighbours(Rendered.class).values().stream()
                .filter(other -> other.delivery() instanceof Delivery.Direct direct
                        && direct.kubeContext().equals(context))
                .map(other -> footprint(other, context, inventory(other)))
                .toList();
    }

    private static Footprint footprint(Rendered spec, String context, List<Item> inventory) {
        return new Footprint(
                context,
                spec.defaultNamespace(),
                inventory.stream()
                        .map(item -> Identity.of(item.apiVersion(), item.kind(), item.namespace(), item.name()))
                        .toList());
    }

    private static List<Item> inventory(Rendered spec) {
        return spec.materialization().metadata().inventory();
    }

    private static Optional<Delivery.Observer> observer(Rendered spec) {
        return spec.delivery() instanceof Delivery.External external
                ? Optional.ofNullable(external.observer())
                : Optional.empty();
    }
}
