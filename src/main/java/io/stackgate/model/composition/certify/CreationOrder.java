package io.stackgate.model.composition.certify;

import io.stackgate.model.composition.ClusterObject;
import io.stackgate.model.composition.Finding;
import java.util.List;
import java.util.Optional;

/** Whether one object is there before another that cannot be created without it. */
final class CreationOrder {
    private CreationOrder() {}

    /** Inside one component it only warns: direct delivery sends Namespaces and CRDs first, and so does Argo CD. */
    static Optional<Finding> tooLate(String what, List<ClusterObject> providers, ClusterObject user) {
        if (providers.isEmpty() || providers.get(0).number() < user.number()) {
            return Optional.empty();
        }
        ClusterObject provider = providers.get(0);
        Finding finding = provider.position() == user.position()
                ? Finding.warn(
                        what + "-later-in-component",
                        user,
                        "%s stands before %s, which it needs.".formatted(user, provider.identity()),
                        "Move that to the front if the files are to be applied in their order.")
                : Finding.fail(
                        what + "-in-later-component",
                        user,
                        "%s needs %s, which is delivered after it.".formatted(user, provider),
                        "Give %s an earlier plane or order than %s.".formatted(provider.component(), user.component()));
        return Optional.of(finding.lacking(provider.identity()));
    }
}
