package io.stackgate.model.desired;

import static java.util.stream.Collectors.toCollection;

import io.stackgate.base.document.Digest;
import io.stackgate.base.tree.Oid;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.source.ArtifactImport;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The fingerprint of everything that a Unit's references read. A kind of reference that it has none of is null. */
public record ResolvedInputs(
        @Nullable Map<String, String> promotions,
        @Nullable Map<String, String> receipts,
        @Nullable Map<String, String> artifacts,
        @Nullable Map<String, String> importedArtifacts,
        @Nullable Map<String, ArtifactImport.Lineage> importedArtifactEvidence) {

    /** The Units of the same environment whose evidence was read. */
    public Set<Address> producers() {
        Set<Address> producers = new TreeSet<>();
        orEmpty(receipts).keySet().forEach(unit -> producers.add(new Address(unit)));
        orEmpty(artifacts)
                .keySet()
                .forEach(artifact -> producers.add(new ResourceId(Family.ARTIFACT, artifact).address()));
        return producers;
    }

    /** The Units of the promotion's source whose specs were read. */
    public Set<Address> promotedUnits() {
        return orEmpty(promotions).keySet().stream()
                .map(key -> new Address(key.split("#", 2)[0]))
                .collect(toCollection(TreeSet::new));
    }

    /** Whether any value or artifact was taken from a promotion's source. */
    public boolean isPromoted() {
        return !orEmpty(promotions).isEmpty() || !imports().isEmpty();
    }

    /** Whether all that was read from a producer is what its evidence says now. */
    public boolean wasReadFrom(Address producer, Oid receipt, Map<String, Digest> produced) {
        return orEmpty(receipts).getOrDefault(producer.value(), receipt.hex()).equals(receipt.hex())
                && produced.entrySet().stream().allMatch(artifact -> {
                    String digest = artifact.getValue().value();
                    return orEmpty(artifacts)
                            .getOrDefault(producer + "/" + artifact.getKey(), digest)
                            .equals(digest);
                });
    }

    public Map<String, ArtifactImport.Lineage> imports() {
        return orEmpty(importedArtifactEvidence);
    }

    private static <V> Map<String, V> orEmpty(@Nullable Map<String, V> map) {
        return map == null ? Map.of() : map;
    }
}
