package io.stackgate.model.resource;

import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.binding.Between;
import io.stackgate.base.binding.OmitNulls;
import io.stackgate.base.binding.Tag;
import io.stackgate.base.document.Digest;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The identity of a desired resource. A root may be in a partition; an owned Unit is in its owner's. */
@OmitNulls
public record Metadata(
        String name,
        Uid uid,
        @Nullable Map<String, String> labels,
        @Nullable List<Owner> ownerReferences,
        @Nullable Deletion deletion) {
    private static final String PARTITION = "gitopsctr.io/partition";
    private static final String HELD_AT = "stackgate.io/rolled-back-to";

    /** The Stack that generated a Unit, fenced by its UID. */
    @Tag(field = "apiVersion", value = ApiGroups.CORE)
    @Tag(field = "kind", value = "Stack")
    public record Owner(String name, Uid uid) {}

    /** The intent to delete, bound to the content that the resource had then. */
    public record Deletion(@Between(min = 1) int generation, Digest resourceDigest) {}

    public Metadata {
        if (ownerReferences != null
                && (ownerReferences.size() != 1 || (labels != null && labels.containsKey(PARTITION)))) {
            throw new IllegalArgumentException("An owned resource has exactly one owner, and no partition of its own.");
        }
    }

    public static Metadata root(String name, Uid uid) {
        return new Metadata(name, uid, null, null, null);
    }

    public static Metadata owned(String name, Uid uid, Metadata stack) {
        return new Metadata(name, uid, null, List.of(new Owner(stack.name, stack.uid)), null);
    }

    public Optional<String> partition() {
        return Optional.ofNullable(labels).map(all -> all.get(PARTITION));
    }

    public Optional<Owner> owner() {
        return Optional.ofNullable(ownerReferences).map(owners -> owners.get(0));
    }

    public boolean isDeleting() {
        return deletion != null;
    }

    public Metadata inPartition(String partition) {
        Map<String, String> all = new LinkedHashMap<>(requireNonNullElse(labels, Map.of()));
        all.put(PARTITION, partition);
        return new Metadata(name, uid, all, ownerReferences, deletion);
    }

    /** The desired revision whose Units a Stack keeps, although its template has moved on. */
    public Optional<String> heldAt() {
        return Optional.ofNullable(labels).map(all -> all.get(HELD_AT));
    }

    public Metadata withHold(Optional<String> revision) {
        if (revision.equals(heldAt())) {
            return this;
        }
        Map<String, String> all = new LinkedHashMap<>(requireNonNullElse(labels, Map.of()));
        all.compute(HELD_AT, (unused, before) -> revision.orElse(null));
        return new Metadata(name, uid, all.isEmpty() ? null : all, ownerReferences, deletion);
    }

    public Metadata withDeletion(@Nullable Deletion intent) {
        return new Metadata(name, uid, labels, ownerReferences, intent);
    }
}
