package io.stackgate.model.composition;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonValue;
import io.stackgate.base.document.Digest;
import io.stackgate.model.manifest.KubernetesObject;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A component with its content read.
 *
 * @param source the path in the repository, or the bundle's address
 * @param digest that of its bundle, which for files of the repository is the one that publishing them gives
 * @param files the configuration, in the order in which it is read
 * @param unlisted the files of its bundle that the receipt does not vouch for
 */
public record StackMember(
        String name,
        @Nullable DeliveryPhase plane,
        @Nullable Integer order,
        Form form,
        String source,
        Digest digest,
        List<File> files,
        List<String> unlisted) {

    public static final Comparator<StackMember> SEQUENCE = comparingInt(
                    (StackMember member) -> DeliveryPhase.rank(member.plane))
            .thenComparingInt(member -> requireNonNullElse(member.order, 0));

    /** Where a component's content comes from. */
    public enum Form {
        BUNDLE,
        RENDER,
        AUTHORED;

        @JsonValue
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** One file, by its name in the bundle. */
    public record File(String path, Digest digest, List<KubernetesObject> objects) {}

    public List<KubernetesObject> objects() {
        return files.stream().flatMap(file -> file.objects.stream()).toList();
    }

    public boolean isApplied() {
        return plane != DeliveryPhase.HUB;
    }

    public StackMember named(String other) {
        return new StackMember(other, plane, order, form, source, digest, files, unlisted);
    }
}
