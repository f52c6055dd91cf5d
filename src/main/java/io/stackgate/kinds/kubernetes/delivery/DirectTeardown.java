package io.stackgate.kinds.kubernetes.delivery;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.problem.Wording;
import io.stackgate.kinds.effect.EffectContext;
import io.stackgate.kinds.effect.Reconciler.Teardown;
import io.stackgate.kinds.kubernetes.RenderedUnitSpec;
import io.stackgate.model.manifest.KubernetesObject.Identity;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** Takes what direct delivery has applied out of the cluster again, where the Policy allows that. */
final class DirectTeardown {
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final Duration POLL = Duration.ofSeconds(1);

    private final EffectContext effect;

    private final List<ApiObject> deleted = new ArrayList<>();
    private final List<ApiObject> remaining = new ArrayList<>();

    private DirectTeardown(EffectContext effect) {
        this.effect = effect;
    }

    static Teardown run(EffectContext effect, RenderedUnitSpec spec, String context) {
        if (!effect.reach().deletesObjects()) {
            return new Teardown.Waiting(
                    "Its objects are still in the context " + Wording.quote(context)
                            + ". Set teardown: delete-objects in the environment's Policy, or delete them by hand and have an admin finalize the Unit.");
        }
        effect.reach().requireKubeContext(context);
        ObjectFootprint current = ObjectFootprint.of(spec, context);
        Optional<ObjectFootprint> receipted = ObjectFootprint.receipted(effect, spec, context);
        DirectTeardown teardown = new DirectTeardown(effect);
        effect.history().beginRemoval();
        receipted.ifPresent(footprint -> teardown.remove(footprint, true));
        // A delivery that failed half-way has left objects that no Receipt lists, under the Unit's field manager.
        Stream.concat(Stream.of(current), ObjectFootprint.attempted(effect).stream())
                .distinct()
                .filter(footprint -> !receipted.equals(Optional.of(footprint))
                        && effect.reach().kubeContexts().contains(footprint.context()))
                .forEach(footprint -> teardown.remove(footprint, false));
        return teardown.outcome();
    }

    private void remove(ObjectFootprint footprint, boolean receipted) {
        Kubectl kubectl = new Kubectl(effect, footprint.context());
        ServedKinds kinds = new ServedKinds(effect, kubectl);
        List<ApiObject> live = kinds.live(footprint.placed(kubectl, kinds)).stream()
                .filter(object -> receipted || kubectl.manager().applied(object))
                .toList();
        List<ApiObject> doomed = new Removal(effect, kubectl, true).delete(live);
        deleted.addAll(doomed);
        // What was being deleted before has had its time, and must not hold up every later Run.
        boolean fresh =
                live.stream().anyMatch(object -> !object.isBeingDeleted() && doomed.contains(object.withoutFields()));
        Instant deadline = effect.now().plus(fresh ? PATIENCE : Duration.ZERO);
        List<ApiObject> left = stillThere(kubectl, doomed);
        while (!left.isEmpty() && effect.now().isBefore(deadline)) {
            effect.pause(POLL);
            left = stillThere(kubectl, left);
        }
        remaining.addAll(left);
    }

    /** The kinds are listed anew, since a deleted definition takes its kind with it. */
    private List<ApiObject> stillThere(Kubectl kubectl, List<ApiObject> objects) {
        return objects.isEmpty()
                ? List.of()
                : new ServedKinds(effect, kubectl)
                        .live(objects.stream().map(ApiObject::identity).toList());
    }

    private Teardown outcome() {
        if (!remaining.isEmpty()) {
            return new Teardown.Waiting("The cluster has not finished deleting " + Wording.list(identities(remaining))
                    + ". Converge again later; if it lasts, look at the finalizers.");
        }
        ObjectNode details = Nodes.object();
        details.set("deleted", Nodes.strings(identities(deleted)));
        return new Teardown.Done(details);
    }

    private static List<Identity> identities(List<ApiObject> objects) {
        return objects.stream().map(ApiObject::identity).distinct().toList();
    }
}
