package io.stackgate.model.composition;

import io.stackgate.base.binding.Between;
import io.stackgate.base.binding.Default;
import io.stackgate.base.binding.Help;
import io.stackgate.base.binding.Matches;
import io.stackgate.base.binding.Tag;
import io.stackgate.model.resource.NoDuplicates;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A stack manifest: what a platform is made of, and which values its parts share. It names no destination. */
@Tag(field = "apiVersion", value = StackManifest.API)
@Tag(field = "kind", value = "Stack")
public record StackManifest(Title metadata, Spec spec) {
    public static final String API = "helm-expt.confighub.com/v1alpha1";

    /** The group of receipts, verdicts and index records. */
    public static final String EVIDENCE = "evidence.confighub.com/v1alpha1";

    /** The stack's name. */
    public record Title(@NonBlankText String name) {}

    /** The components and their bindings. */
    public record Spec(
            @Nullable String description,

            @Help("The path of the committed verdict, which the gate compares with.") @Nullable @NonBlankText
            String fullVerdict,

            List<Entry> components,

            @Help("Which value of the platform profile goes where.") @Default("{}")
            Bindings bindings,

            @Help("The Kubara platform that this manifest was exported from.") @Nullable
            Provenance source) {
        public Spec {
            NoDuplicates.require(components.stream().map(Entry::name).toList(), "components");
        }
    }

    /** One component, in exactly one of the three forms. */
    public record Entry(
            @NonBlankText String name,
            @Nullable DeliveryPhase plane,

            @Help("Breaks ties inside a plane. Default: 0.") @Nullable @Between(min = 0)
            Integer order,

            @Nullable @PinnedUri String bundle,

            @Help("The path of the bundle's receipt. Default: the one attached to the bundle.") @Nullable @NonBlankText
            String receipt,

            @Help("The path of a committed chart render: a file or a folder.") @Nullable @NonBlankText
            String render,

            @Help("The path of YAML that the stack itself owns: a file or a folder.") @Nullable @NonBlankText
            String authored,

            @Help("What stands in for the render on some clusters of a fleet.") @Default("[]")
            List<Variant> variants) {
        public Entry {
            if (Stream.of(bundle, render, authored).filter(Objects::nonNull).count() != 1) {
                throw new IllegalArgumentException(
                        "A component has exactly one of 'bundle', 'render' and 'authored'. Keep one.");
            }
            if (receipt != null && bundle == null) {
                throw new IllegalArgumentException("'receipt' may stand only beside 'bundle'. Remove it.");
            }
            if (!variants.isEmpty() && render == null) {
                throw new IllegalArgumentException("'variants' may stand only beside 'render'. Remove it.");
            }
            NoDuplicates.require(variants.stream().map(Variant::cluster).toList(), "variants");
        }

        public StackMember.Form form() {
            return bundle != null
                    ? StackMember.Form.BUNDLE
                    : render != null ? StackMember.Form.RENDER : StackMember.Form.AUTHORED;
        }

        /** The component as one cluster of a fleet gets it. */
        public Entry on(String cluster) {
            return variants.stream()
                    .filter(variant -> variant.cluster.equals(cluster))
                    .findFirst()
                    .map(variant ->
                            new Entry(name, plane, order, variant.bundle, null, variant.render, null, List.of()))
                    .orElse(this);
        }
    }

    /** Another render of a component, for one cluster. */
    public record Variant(
            @NonBlankText String cluster,
            @Nullable @NonBlankText String stage,
            @Nullable @NonBlankText String render,
            @Nullable @PinnedUri String bundle) {
        public Variant {
            if ((render == null) == (bundle == null)) {
                throw new IllegalArgumentException("A variant has exactly one of 'render' and 'bundle'. Keep one.");
            }
        }
    }

    /** The declared links. */
    public record Bindings(
            @Default("[]") List<PathBinding> pathBindings,
            @Default("[]") List<EnvBinding> envBindings) {}

    /** A value of the profile that goes to one place of one object. */
    public record PathBinding(
            @NonBlankText String component,
            @NonBlankText String unit,
            @Field String field,

            @Help("Such as apps/v1/Deployment.") @NonBlankText
            String resourceType,

            @Help("namespace/name, or /name without a namespace.") @NonBlankText
            String resourceName,

            @Help("pathEscaped with its escapes undone.") @NonBlankText
            String path,

            @Help("Keys and list indexes joined by dots. A dot inside a key is written ~1.") @NonBlankText
            String pathEscaped,

            @Help("The path of the value in the profile, such as spec.region.") @NonBlankText
            String upstream) {}

    /** The profile's {@code spec.<field>} as a container's variable. */
    public record EnvBinding(
            @NonBlankText String component,

            @Help("Tells apart several workloads that have the variable.") @NonBlankText
            String unit,

            @Field String field,
            @NonBlankText String container,
            @NonBlankText String envVar) {}

    /** Where an exported manifest came from. Nothing reads it. */
    public record Provenance(
            JsonNode kubara,
            @Nullable @NonBlankText String cluster,
            @Nullable JsonNode clusters) {}

    /** The name of a link's parameter. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE_USE)
    @Matches(
            regex = "[A-Za-z_][A-Za-z0-9_]*",
            description = "letters, digits and underscores, not starting with a digit")
    public @interface Field {}

    /** Content in a registry, by digest. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE_USE)
    @Matches(
            regex = "oci://[^\\s@]+@sha256:[0-9a-f]{64}",
            description = "oci://<repository>@sha256:<64 hex digits>, since a tag can move")
    public @interface PinnedUri {}

    public String name() {
        return metadata.name;
    }
}
