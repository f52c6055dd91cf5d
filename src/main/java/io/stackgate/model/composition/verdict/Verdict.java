package io.stackgate.model.composition.verdict;

import io.stackgate.base.document.Digest;
import io.stackgate.model.composition.ClusterObjects;
import io.stackgate.model.composition.Composition;
import io.stackgate.model.composition.DeliveryPhase;
import io.stackgate.model.composition.Finding;
import io.stackgate.model.composition.StackManifest;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A CompositionVerdict. It holds no time, so the same composition always gives the same document. */
public record Verdict(String apiVersion, String kind, StackManifest.Title metadata, Judged spec) {
    static final String KIND = "CompositionVerdict";

    /** What was judged, and how it came out. */
    public record Judged(Digest compositionDigest, List<Pin> members, List<Judgement> checks) {}

    /** One component, by its digest. */
    public record Pin(String name, @Nullable DeliveryPhase plane, Digest digest) {}

    /** {@code rebuilds} has a fresh render for each component whose chart was at hand. */
    public static Verdict of(Composition composition, Map<String, ChartParity.Rebuild> rebuilds) {
        ClusterObjects pool = composition.applied();
        List<Judgement> checks = List.of(
                ReferenceClosure.judge(pool),
                SingleOwner.judge(composition),
                CrdCompatibility.judge(pool),
                Ownership.judge(pool),
                Ordering.judge(composition),
                ChartParity.judge(composition, rebuilds),
                Placeholders.judge(composition),
                DigestBinding.judge(composition));
        List<Pin> members = composition.members().stream()
                .map(member -> new Pin(member.name(), member.plane(), member.digest()))
                .toList();
        return new Verdict(
                StackManifest.EVIDENCE,
                KIND,
                new StackManifest.Title(composition.name()),
                new Judged(composition.digest(), members, checks));
    }

    /** The checks that need nothing but objects, as they are run over an environment. Namespaces are left to the cluster. */
    public static List<Finding> findingsIn(ClusterObjects pool) {
        return Stream.of(
                        Ownership.findings(pool),
                        CrdCompatibility.findings(pool, "environment"),
                        ReferenceClosure.references(pool, "no Unit provides it"))
                .flatMap(List::stream)
                .filter(Finding::refuses)
                .distinct()
                .toList();
    }
}
