package io.stackgate.model.composition.certify;

import io.stackgate.base.problem.Wording;
import io.stackgate.model.composition.ClusterObjects;
import io.stackgate.model.composition.Composition;
import io.stackgate.model.composition.Finding;
import java.util.List;

/** A custom resource comes after the definition of its kind. */
final class CrdOrder implements Check {

    @Override
    public String id() {
        return "crd-order";
    }

    @Override
    public List<Finding> findings(Composition composition) {
        ClusterObjects pool = composition.applied();
        return pool.customResources()
                .flatMap(resource -> pool.definitionsOf(resource).stream()
                        .limit(1)
                        .flatMap(definition -> CreationOrder.tooLate("crd", definition.item(), resource).stream()))
                .toList();
    }

    @Override
    public String summary(Composition composition) {
        ClusterObjects pool = composition.applied();
        return Wording.count(pool.definitions().count(), "CRD") + " and "
                + Wording.count(
                        pool.customResources()
                                .filter(resource ->
                                        !pool.definitionsOf(resource).isEmpty())
                                .count(),
                        "custom resource")
                + " that they define";
    }
}
