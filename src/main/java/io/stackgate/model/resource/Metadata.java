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
    private static final String APP = "stackgate.io/app";
    private static final String RELEASE = "stackgate.io/release";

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
        return labelled(PARTITION, Optional.of(partition));
    }

    /** Whether it is an App's template or Stack, which only that App's operations may change. */
    public boolean isOfAnApp() {
        return labels != null && labels.containsKey(APP);
    }

    /** The number of the Release that an App's Stack runs. */
    public Optional<Integer> release() {
        return Optional.ofNullable(labels)
                .map(all -> all.get(RELEASE))
                .filter(number -> number.matches("[1-9][0-9]{0,8}"))
                .map(Integer::valueOf);
    }

    /** With no number for a template. */
    public Metadata ofApp(Optional<Integer> release) {
        return labelled(APP, Optional.of(name)).labelled(RELEASE, release.map(String::valueOf));
    }

    /** With the hold, the App and the Release that it had at an earlier time. */
    public Metadata asItWas(Metadata earlier) {
        return withHold(earlier.heldAt())
                .labelled(APP, Optional.of(name).filter(unused -> earlier.isOfAnApp()))
                .labelled(RELEASE, earlier.release().map(String::valueOf));
    }

    /** The desired revision whose Units a Stack keeps, although its template has moved on. */
    public Optional<String> heldAt() {
        return Optional.ofNullable(labels).map(all -> all.get(HELD_AT));
    }

    public Metadata withHold(Optional<String> revision) {
        return labelled(HELD_AT, revision);
    }

    private Metadata labelled(String label, Optional<String> value) {
        if (value.equals(Optional.ofNullable(labels).map(all -> all.get(label)))) {
            return this;
        }
        Map<String, String> all = new LinkedHashMap<>(requireNonNullElse(labels, Map.of()));
        all.compute(label, (unused, before) -> value.orElse(null));
        return new Metadata(name, uid, all.isEmpty() ? null : all, ownerReferences, deletion);
    }

    public Metadata withDeletion(@Nullable Deletion intent) {
        return new Metadata(name, uid, labels, ownerReferences, intent);
    }
}
