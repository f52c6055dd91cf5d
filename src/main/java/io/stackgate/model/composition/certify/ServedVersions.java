package io.stackgate.model.composition.certify;

import static java.util.stream.Collectors.joining;

import io.stackgate.base.problem.Wording;
import io.stackgate.model.composition.ClusterObject;
import io.stackgate.model.composition.ClusterObjects;
import io.stackgate.model.composition.Composition;
import io.stackgate.model.composition.CrdDefinition;
import io.stackgate.model.composition.Finding;
import java.util.List;
import java.util.Optional;

/** A custom resource has one definition, which serves its version. */
final class ServedVersions implements Check {

    @Override
    public String id() {
        return "served-versions";
    }

    @Override
    public List<Finding> findings(Composition composition) {
        ClusterObjects pool = composition.applied();
        return pool.customResources()
                .flatMap(resource -> judge(resource, pool.definitionsOf(resource)).stream())
                .toList();
    }

    @Override
    public String summary(Composition composition) {
        return Wording.count(composition.applied().customResources().count(), "custom resource");
    }

    private static Optional<Finding> judge(ClusterObject resource, List<CrdDefinition> definitions) {
        if (definitions.isEmpty()) {
            return Optional.empty();
        }
        CrdDefinition first = definitions.get(0);
        if (!definitions.stream()
                .allMatch(other -> other.item().at("/spec").equals(first.item().at("/spec")))) {
            return Optional.of(Finding.fail(
                    "ambiguous-crd",
                    resource,
                    "%s matches %d CRDs that differ, in %s."
                            .formatted(
                                    resource,
                                    definitions.size(),
                                    definitions.stream()
                                            .map(other -> other.item().component())
                                            .distinct()
                                            .collect(joining(" and "))),
                    "Keep one of them."));
        }
        return first.serves(resource)
                ? Optional.empty()
                : Optional.of(Finding.fail(
                                "version-not-served",
                                resource,
                                "%s has the version %s, which its CRD does not serve."
                                        .formatted(resource, resource.version()),
                                "Use a version that is served: " + first.servedVersions() + ".")
                        .at("apiVersion"));
    }
}
