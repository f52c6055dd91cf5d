package io.stackgate.model.composition.verdict;

import static java.util.Comparator.comparing;

import io.stackgate.model.composition.BuiltIns;
import io.stackgate.model.composition.ClusterObject;
import io.stackgate.model.composition.ClusterObjects;
import io.stackgate.model.composition.Composition;
import io.stackgate.model.composition.CrdDefinition;
import io.stackgate.model.composition.Finding;
import io.stackgate.model.composition.StackMember;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Nothing lands in an earlier wave than its CRD or its namespace. */
final class Ordering {
    private static final String SYNC_WAVE = "argocd.argoproj.io/sync-wave";

    private final Comparator<ClusterObject> waves;

    private Ordering(Composition composition) {
        waves = comparing(composition::member, StackMember.SEQUENCE).thenComparingInt(Ordering::syncWave);
    }

    static Judgement judge(Composition composition) {
        Ordering ordering = new Ordering(composition);
        ClusterObjects pool = composition.applied();
        List<Finding> findings = new ArrayList<>();
        for (ClusterObject item : pool.items()) {
            String namespace = item.identity().namespace();
            ordering.late(
                            "crd-lands-late",
                            "CRD for " + item.object().apiVersion() + " "
                                    + item.object().kind(),
                            pool.definitionsOf(item).stream()
                                    .map(CrdDefinition::item)
                                    .toList(),
                            item)
                    .ifPresent(findings::add);
            ordering.late(
                            "namespace-lands-late",
                            "namespace " + namespace,
                            pool.holders(BuiltIns.namespace(namespace)),
                            item)
                    .ifPresent(findings::add);
        }
        return Judgement.of(
                "ordering",
                findings,
                List.of("a wave is the plane, then the component's order, then the annotation " + SYNC_WAVE));
    }

    private Optional<Finding> late(String rule, String what, List<ClusterObject> providers, ClusterObject user) {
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
