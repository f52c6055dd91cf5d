package io.stackgate.model.composition.certify;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.problem.Wording;
import io.stackgate.model.composition.BuiltIns;
import io.stackgate.model.composition.ClusterObject;
import io.stackgate.model.composition.ClusterObjects;
import io.stackgate.model.composition.Finding;
import io.stackgate.model.manifest.KubernetesObject.Identity;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Something that objects of the stack refer to.
 *
 * @param status {@code bundled} if the stack brings it, and otherwise {@code unknown}
 */
public record Prerequisite(
        String group,
        String kind,
        String namespace,
        String name,
        String status,
        List<String> consumers,
        @Nullable String remedy) {

    private static final String REMEDY = "Add it to a component, or see that the cluster has it.";

    /** One object's reference to another. */
    private record Use(ClusterObject consumer, String path, Identity target) {

        /** From an object without a namespace, nobody can tell which namespace's Issuer or SecretStore is meant. */
        boolean isBundled(ClusterObjects pool) {
            boolean adrift = Set.of("Issuer", "SecretStore").contains(target.kind())
                    && target.namespace().isEmpty();
            return !adrift && !pool.holders(target).isEmpty();
        }

        Finding unknown() {
            String message = "%s names the %s, which is not in the stack.".formatted(consumer, target);
            return Finding.warn("unknown-prerequisite", consumer, message, REMEDY)
                    .at(path)
                    .lacking(target);
        }
    }

    /** Issuers, secret stores and ingress classes that are named and not brought. The cluster may have them, so it only warns. */
    static Certification.Result check(ClusterObjects pool) {
        return Certification.Result.of(
                "prerequisites",
                references(pool).filter(use -> !use.isBundled(pool)).map(Use::unknown),
                Wording.count(references(pool).count(), "reference")
                        + " to issuers, secret stores and ingress classes");
    }

    static List<Prerequisite> inventory(ClusterObjects pool) {
        Stream<Use> namespaces = pool.items().stream()
                .flatMap(item -> item.namespace().map(in -> new Use(item, "metadata.namespace", in)).stream());
        return Stream.concat(namespaces, references(pool))
                .collect(groupingBy(Use::target, LinkedHashMap::new, toList()))
                .values()
                .stream()
                .map(uses -> of(uses, uses.get(0).isBundled(pool)))
                .toList();
    }

    private static Stream<Use> references(ClusterObjects pool) {
        return pool.items().stream()
                .flatMap(item -> reference(item).stream())
                .filter(use -> !use.target.name().isEmpty());
    }

    private static Prerequisite of(List<Use> uses, boolean bundled) {
        Identity target = uses.get(0).target;
        List<String> consumers =
                uses.stream().map(use -> use.consumer.toString()).distinct().toList();
        return new Prerequisite(
                target.group(),
                target.kind(),
                target.namespace(),
                target.name(),
                bundled ? "bundled" : "unknown",
                consumers,
                bundled ? null : REMEDY);
    }

    private static Optional<Use> reference(ClusterObject item) {
        if (item.is("cert-manager.io", "Certificate")) {
            return Optional.of(typed(item, "issuerRef", "Issuer"));
        }
        if (item.is("external-secrets.io", "ExternalSecret")) {
            return Optional.of(typed(item, "secretStoreRef", "SecretStore"));
        }
        return item.is(BuiltIns.NETWORKING, "Ingress")
                ? Optional.of(new Use(
                        item,
                        "spec.ingressClassName",
                        new Identity(BuiltIns.NETWORKING, "IngressClass", "", item.text("/spec/ingressClassName"))))
                : Optional.empty();
    }

    private static Use typed(ClusterObject item, String field, String usualKind) {
        JsonNode reference = item.at("/spec/" + field);
        String kind = reference.path("kind").stringValueOpt().orElse(usualKind);
        return new Use(
                item,
                "spec." + field,
                new Identity(
                        reference
                                .path("group")
                                .stringValueOpt()
                                .orElse(item.identity().group()),
                        kind,
                        kind.contains("Cluster") ? "" : item.identity().namespace(),
                        Nodes.text(reference.path("name"))));
    }
}
