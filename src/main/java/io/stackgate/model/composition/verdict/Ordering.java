package io.stackgate.model.composition.verdict;

import static java.util.Comparator.comparing;

import io.stackgate.model.composition.ClusterObject;
import io.stackgate.model.composition.ClusterObjects;
import io.stackgate.model.composition.Composition;
import io.stackgate.model.composition.Finding;
import io.stackgate.model.composition.StackMember;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Nothing lands in an earlier wave than its CRD or its namespace. */
final class Ordering {
    private static final String SYNC_WAVE = "argocd.argoproj.io/sync-wave";

    private Ordering() {}

    static Judgement judge(Composition composition) {
        Comparator<ClusterObject> waves =
                comparing(composition::member, StackMember.SEQUENCE).thenComparingInt(Ordering::syncWave);
        ClusterObjects pool = composition.applied();
        List<Finding> findings = new ArrayList<>();
        for (ClusterObject item : pool.items()) {
            String crd = "CRD for " + item.object().apiVersion() + " "
                    + item.object().kind();
            String namespace = "namespace " + item.identity().namespace();
            late("crd-lands-late", crd, pool.crdsOf(item), item, waves).ifPresent(findings::add);
            late("namespace-lands-late", namespace, pool.namespacesOf(item), item, waves)
                    .ifPresent(findings::add);
        }
        return Judgement.of(
                "ordering",
                findings,
                List.of("a wave is the plane, then the component's order, then the annotation " + SYNC_WAVE));
    }

    private static Optional<Finding> late(
            String rule,
            String what,
            List<ClusterObject> providers,
            ClusterObject user,
            Comparator<ClusterObject> waves) {
        return providers.stream()
                .reduce((earlier, last) -> last)
                .filter(provider -> waves.compare(provider, user) > 0)
                .map(provider -> Finding.fail(
                        rule,
                        user,
                        what + " lands after " + user.user(),
                        "Give " + provider + " an earlier plane, order or sync wave."));
    }

    /** As for Argo CD, what is no number is the wave zero. */
    private static int syncWave(ClusterObject item) {
        String wave = item.at("/metadata/annotations").path(SYNC_WAVE).asString("");
        return wave.matches("[-+]?\\d{1,9}") ? Integer.parseInt(wave) : 0;
    }
}
