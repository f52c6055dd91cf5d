package io.stackgate.kinds.kubernetes.delivery;

import io.stackgate.kinds.effect.EffectContext;
import io.stackgate.kinds.kubernetes.Delivery;
import io.stackgate.kinds.kubernetes.KubernetesManifests;
import io.stackgate.kinds.kubernetes.RenderedUnitSpec;
import io.stackgate.model.manifest.KubernetesObject.Identity;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The objects that one version of a Unit puts into a cluster.
 *
 * @param namespace for objects that name none; null for the context's
 * @param objects as their manifests name them
 */
record ObjectFootprint(String context, @Nullable String namespace, List<Identity> objects) {

    static ObjectFootprint of(RenderedUnitSpec spec, String context) {
        return of(spec, context, spec.inventory());
    }

    /** What the last Receipt lists, in the context and the default namespace of the version that it was written for. */
    static Optional<ObjectFootprint> receipted(EffectContext effect, RenderedUnitSpec spec, String context) {
        if (!(effect.history().previousResult(KubernetesManifests.Result.class).orElse(null)
                instanceof KubernetesManifests.AppliedResult result)) {
            return Optional.empty();
        }
        RenderedUnitSpec then =
                effect.history().previousSpec(RenderedUnitSpec.class).orElse(spec);
        return Optional.of(of(
                then,
                then.delivery() instanceof Delivery.Direct earlier ? earlier.kubeContext() : context,
                result.applied().inventory()));
    }

    /** What the versions that were attempted since that Receipt may have left. */
    static List<ObjectFootprint> attempted(EffectContext effect) {
        return effect.history().attemptedSpecs(RenderedUnitSpec.class).stream()
                .flatMap(spec -> spec.delivery() instanceof Delivery.Direct direct
                        ? Stream.of(of(spec, direct.kubeContext()))
                        : Stream.empty())
                .distinct()
                .toList();
    }

    /** What the environment's other Units deliver to a context. */
    static List<ObjectFootprint> ofNeighbours(EffectContext effect, String context) {
        return effect.neighbours(RenderedUnitSpec.class).values().stream()
                .filter(other -> other.delivery() instanceof Delivery.Direct direct
                        && direct.kubeContext().equals(context))
                .map(other -> of(other, context))
                .toList();
    }

    private static ObjectFootprint of(RenderedUnitSpec spec, String context, List<KubernetesManifests.Item> inventory) {
        return new ObjectFootprint(
                context,
                spec.defaultNamespace(),
                inventory.stream().map(KubernetesManifests.Item::identity).toList());
    }

    String defaultNamespace(Kubectl kubectl) {
        return namespace == null ? kubectl.namespace() : namespace;
    }

    List<Identity> placed(Kubectl kubectl, ServedKinds kinds) {
        String fallback = defaultNamespace(kubectl);
        return objects.stream()
                .map(object -> kinds.place(object, fallback, List.of()))
                .distinct()
                .toList();
    }
}
