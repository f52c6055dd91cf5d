package io.stackgate.model.composition.certify;

import io.stackgate.base.problem.Wording;
import io.stackgate.model.composition.ClusterObject;
import io.stackgate.model.composition.ClusterObjects;
import io.stackgate.model.composition.Composition;
import io.stackgate.model.composition.Finding;
import java.util.List;
import java.util.stream.Stream;

/** Custom resources whose definition the stack does not bring. */
final class UndeliveredCrds implements Check {

    @Override
    public String id() {
        return "undelivered-crds";
    }

    /** A cluster may have a group of its own, but not one more kind in a group whose CRDs the stack delivers. */
    @Override
    public List<Finding> findings(Composition composition) {
        ClusterObjects pool = composition.applied();
        return undefined(pool)
                .map(resource -> pool.definesGroup(resource.identity().group())
                        ? Finding.fail(
                                "kind-not-defined",
                                resource,
                                "%s is of the group %s, whose CRDs in the stack define no such kind."
                                        .formatted(resource, resource.identity().group()),
                                "Correct the kind, or add its CRD.")
                        : Finding.warn(
                                "crd-not-delivered",
                                resource,
                                "%s needs a CRD of the group %s, which the stack does not bring."
                                        .formatted(resource, resource.identity().group()),
                                "Add the CRD to a component, or see that the cluster has it."))
                .toList();
    }

    @Override
    public String summary(Composition composition) {
        return Wording.count(undefined(composition.applied()).count(), "custom resource") + " without a CRD";
    }

    private static Stream<ClusterObject> undefined(ClusterObjects pool) {
        return pool.customResources()
                .filter(resource -> pool.definitionsOf(resource).isEmpty());
    }
}
