package io.stackgate.kinds.kubernetes;

import io.stackgate.manifest.KubernetesObject.Identity;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The objects that one version of a Unit puts into a cluster.
 *
 * @param namespace for objects that name none; null for the context's
 * @param objects as their manifests name them
 */
record Footprint(String context, @Nullable String namespace, List<Identity> objects) {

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
