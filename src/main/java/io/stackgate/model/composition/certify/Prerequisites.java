package io.stackgate.model.composition.certify;

import io.stackgate.base.problem.Wording;
import io.stackgate.model.composition.ClusterObjects;
import io.stackgate.model.composition.Composition;
import io.stackgate.model.composition.Finding;
import java.util.List;

/** Issuers, secret stores and ingress classes that are named and not brought. The cluster may have them, so it only warns. */
final class Prerequisites implements Check {

    @Override
    public String id() {
        return "prerequisites";
    }

    @Override
    public List<Finding> findings(Composition composition) {
        ClusterObjects pool = composition.applied();
        return Prerequisite.references(pool)
                .filter(use -> !use.isBundled(pool))
                .map(use -> Finding.warn(
                                "unknown-prerequisite",
                                use.consumer(),
                                "%s names the %s, which is not in the stack.".formatted(use.consumer(), use.target()),
                                Prerequisite.REMEDY)
                        .at(use.path())
                        .lacking(use.target()))
                .toList();
    }

    @Override
    public String summary(Composition composition) {
        return Wording.count(Prerequisite.references(composition.applied()).count(), "reference")
                + " to issuers, secret stores and ingress classes";
    }
}
