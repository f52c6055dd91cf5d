package io.stackgate.model.composition.certify;

import static java.util.stream.Collectors.joining;

import io.stackgate.base.problem.Wording;
import io.stackgate.model.composition.ClusterObject;
import io.stackgate.model.composition.ClusterObjects;
import io.stackgate.model.composition.CrdDefinition;
import io.stackgate.model.composition.Finding;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Custom resources against the definitions of their kinds. */
final class CustomResources {
    private CustomResources() {}

    /** Each comes after its definition. */
    static Certification.Result checkOrder(ClusterObjects pool) {
        Stream<Finding> late = defined(pool)
                .flatMap(resource -> CreationOrder.tooLate("crd", pool.crdsOf(resource), resource).stream());
        String crds = Wording.count(pool.definitions().count(), "CRD");
        return Certification.Result.of(
                "crd-order", late, crds + " and " + counted(defined(pool)) + " that they define");
    }

    /** Each has one definition, which serves its version. */
    static Certification.Result checkVersions(ClusterObjects pool) {
        Stream<Finding> findings = defined(pool).flatMap(resource -> unserved(resource, pool).stream());
        return Certification.Result.of("served-versions", findings, counted(pool.customResources()));
    }

    /** The stack brings the definition of each. */
    static Certification.Result checkDefined(ClusterObjects pool) {
        List<ClusterObject> lacking = pool.customResources()
                .filter(resource -> pool.crdsOf(resource).isEmpty())
                .toList();
        Stream<Finding> findings = lacking.stream().map(resource -> undefined(resource, pool));
        return Certification.Result.of("undelivered-crds", findings, counted(lacking.stream()) + " without a CRD");
    }

    private static Optional<Finding> unserved(ClusterObject resource, ClusterObjects pool) {
        List<ClusterObject> crds = pool.crdsOf(resource);
        if (!crds.stream()
                .allMatch(other -> other.at("/spec").equals(crds.get(0).at("/spec")))) {
            String components =
                    crds.stream().map(ClusterObject::component).distinct().collect(joining(" and "));
            String message = "%s matches %d CRDs that differ, in %s.".formatted(resource, crds.size(), components);
            return Optional.of(Finding.fail("ambiguous-crd", resource, message, "Keep one of them."));
        }
        if (pool.serves(resource)) {
            return Optional.empty();
        }
        String message = "%s has the version %s, which its CRD does not serve.".formatted(resource, resource.version());
        String remedy = "Use a version that is served: " + new CrdDefinition(crds.get(0)).servedVersions() + ".";
        return Optional.of(
                Finding.fail("version-not-served", resource, message, remedy).at("apiVersion"));
    }

    /** A cluster may have a group of its own, but not one more kind in a group whose CRDs the stack delivers. */
    private static Finding undefined(ClusterObject resource, ClusterObjects pool) {
        String group = resource.identity().group();
        return pool.definesGroup(group)
                ? Finding.fail(
                        "kind-not-defined",
                        resource,
                        "%s is of the group %s, whose CRDs in the stack define no such kind."
                                .formatted(resource, group),
                        "Correct the kind, or add its CRD.")
                : Finding.warn(
                        "crd-not-delivered",
                        resource,
                        "%s needs a CRD of the group %s, which the stack does not bring.".formatted(resource, group),
                        "Add the CRD to a component, or see that the cluster has it.");
    }

    private static Stream<ClusterObject> defined(ClusterObjects pool) {
        return pool.customResources().filter(resource -> !pool.crdsOf(resource).isEmpty());
    }

    private static String counted(Stream<ClusterObject> resources) {
        return Wording.count(resources.count(), "custom resource");
    }
}
