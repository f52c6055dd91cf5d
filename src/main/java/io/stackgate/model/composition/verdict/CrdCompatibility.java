package io.stackgate.model.composition.verdict;

import io.stackgate.model.composition.ClusterObject;
import io.stackgate.model.composition.ClusterObjects;
import io.stackgate.model.composition.CrdDefinition;
import io.stackgate.model.composition.Finding;
import java.util.List;
import java.util.Optional;

/** Each custom resource has a definition that serves its version. */
final class CrdCompatibility {
    private CrdCompatibility() {}

    static Judgement judge(ClusterObjects pool) {
        long served = pool.definitions()
                .flatMap(definition ->
                        definition.servedVersions().stream().map(version -> List.of(definition.kind(), version)))
                .distinct()
                .count();
        return Judgement.of(
                "crd-api-compatibility",
                findings(pool, "composition"),
                List.of("%d custom resource(s) checked against %d served CRD version(s)"
                        .formatted(pool.customResources().count(), served)));
    }

    /** {@code whole} is what a finding calls all that is judged. */
    static List<Finding> findings(ClusterObjects pool, String whole) {
        return pool.customResources()
                .flatMap(resource -> judge(resource, pool, whole).stream())
                .toList();
    }

    private static Optional<Finding> judge(ClusterObject resource, ClusterObjects pool, String whole) {
        List<CrdDefinition> definitions = pool.definitionsOf(resource);
        if (definitions.isEmpty() ? pool.isKindSupplied(resource) : pool.serves(resource)) {
            return Optional.empty();
        }
        String message = "no CRD in the %s serves %s %s (%s)"
                .formatted(
                        whole, resource.object().apiVersion(), resource.object().kind(), resource.user());
        return Optional.of(
                definitions.isEmpty()
                        ? Finding.fail(
                                "crd-missing",
                                resource,
                                message,
                                "Deliver its CRD too, or see that the cluster has it.")
                        : Finding.fail(
                                        "version-not-served",
                                        resource,
                                        message,
                                        "Use a version that its CRD serves: "
                                                + definitions.get(0).servedVersions() + ".")
                                .at("apiVersion"));
    }
}
