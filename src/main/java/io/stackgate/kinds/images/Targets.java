package io.stackgate.kinds.images;

import static java.util.Objects.requireNonNull;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.kinds.effect.EffectContext;
import io.stackgate.kinds.effect.RemoteClients;
import io.stackgate.outside.oci.OciRepository;
import io.stackgate.outside.oci.PinnedReference;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Where one Unit's image goes, once it is known that the environment may reach all of it.
 *
 * @param registries by the target's name
 * @param clusters how an engine loads the image into each local cluster, by the target's name
 * @param published the registry targets that hold the tag already
 */
record Targets(
        Map<String, OciRepository> registries,
        Map<String, Consumer<Engine>> clusters,
        Map<String, PinnedReference> published) {

    static Targets survey(OciImages.Publication publication, String tag, EffectContext effect) {
        if (publication.targets().isEmpty()) {
            throw Problem.invalid("The Unit has no spec.publish.targets. Name a registry or a local cluster there.");
        }
        Targets targets = new Targets(new LinkedHashMap<>(), new LinkedHashMap<>(), new LinkedHashMap<>());
        publication.targets().forEach((name, destination) -> {
            if (destination instanceof OciImages.Registry registry) {
                targets.registries.put(
                        name,
                        RemoteClients.repository(effect, registry.repository(), publication.credentialProvider()));
            } else if (destination instanceof OciImages.Kind kind) {
                // Each tool names a cluster's kube context in its own way.
                effect.reach().requireKubeContext("kind-" + kind.cluster());
                targets.clusters.put(name, engine -> engine.loadIntoKind(kind.cluster()));
            } else if (destination instanceof OciImages.Minikube minikube) {
                effect.reach().requireKubeContext(minikube.profile());
                targets.clusters.put(name, engine -> engine.loadIntoMinikube(minikube.profile()));
            }
        });
        if (publication.credentialProvider() != null && targets.registries.isEmpty()) {
            throw Problem.invalid("The Unit has a spec.publish.credentialProvider, but no registry target. Remove it.");
        }
        targets.registries.forEach(
                (name, repository) -> repository.resolve(tag).ifPresent(image -> targets.published.put(name, image)));
        if (targets.published.values().stream()
                        .map(PinnedReference::digest)
                        .distinct()
                        .count()
                > 1) {
            throw new Problem(
                    ErrorCode.CONFLICT,
                    "The registry targets disagree on the tag %s: %s. Delete the tag where it is wrong, and the other image is copied there."
                            .formatted(tag, Wording.list(targets.published.values())));
        }
        return targets;
    }

    /** A registry target that holds the image. */
    Optional<String> holder() {
        return published.keySet().stream().findFirst();
    }

    List<String> lacking() {
        return registries.keySet().stream()
                .filter(name -> !published.containsKey(name))
                .toList();
    }

    OciRepository repository(String target) {
        return requireNonNull(registries.get(target));
    }

    PinnedReference image(String target) {
        return requireNonNull(published.get(target));
    }
}
