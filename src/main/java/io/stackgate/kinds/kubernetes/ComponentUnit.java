package io.stackgate.kinds.kubernetes;

import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.binding.Default;
import io.stackgate.base.binding.Help;
import io.stackgate.base.binding.Nodes;
import io.stackgate.base.binding.OmitNulls;
import io.stackgate.base.document.Digest;
import io.stackgate.model.composition.BindingTarget;
import io.stackgate.model.composition.CertifiedStackTemplate;
import io.stackgate.model.composition.NonBlankText;
import io.stackgate.model.composition.StackManifest;
import io.stackgate.model.desired.ResolvedInputs;
import io.stackgate.model.desired.UnitKind;
import io.stackgate.model.desired.UnitSpec;
import io.stackgate.model.resource.ApiGroups;
import io.stackgate.model.resource.NoDuplicates;
import io.stackgate.model.source.AuthoredSpec;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The documents of a Component Unit: pinned Kubernetes objects with values written in. */
public final class ComponentUnit {
    public static final UnitKind KIND = new UnitKind(
            ApiGroups.OWN_UNIT,
            CertifiedStackTemplate.KIND,
            "component",
            1,
            Authored.class,
            Desired.class,
            KubernetesManifests.Result.class,
            Map.of(),
            ComponentUnit::secretValues);

    private ComponentUnit() {}

    private static Stream<JsonNode> secretValues(JsonNode spec) {
        return spec.path("bindings")
                .valueStream()
                .filter(binding -> Nodes.text(binding.at("/place/resourceType")).equals("v1/Secret"))
                .map(binding -> binding.path("value"));
    }

    @OmitNulls
    public record Authored(
            @Help("A file or a folder of the repository.") AuthoredSpec.@Nullable Source source,

            @Help("A configuration bundle, in place of source.") @Nullable @StackManifest.PinnedUri
            String bundle,

            @Help("The files to deliver. Required for a bundle; for a source, the default is all of its YAML and JSON.")
            @Default("[]")
            List<File> files,

            @Help("The values to write in.") @Default("[]") List<Binding> bindings,

            @Help(KubernetesManifests.ALLOW_SECRETS) @Default("false")
            boolean allowSecrets,

            @Help("How the objects reach a cluster.") @Default("{\"mode\": \"external\"}")
            Delivery delivery)
            implements AuthoredSpec {
        public Authored {
            if ((source == null) == (bundle == null)) {
                throw new IllegalArgumentException("A Component has exactly one of 'source' and 'bundle'. Keep one.");
            }
            if (bundle != null && files.isEmpty()) {
                throw new IllegalArgumentException("A bundle needs 'files'. List each with its path and digest.");
            }
            NoDuplicates.require(files.stream().map(File::path).toList(), "files");
        }
    }

    @OmitNulls
    public record Desired(
            UnitSpec.@Nullable Source source,
            @Nullable String bundle,
            List<File> files,
            List<Binding> bindings,
            boolean allowSecrets,
            Delivery delivery,
            @Nullable ResolvedInputs resolvedInputs,
            KubernetesManifests.Materialization materialization)
            implements RenderedUnitSpec {
        @Override
        public boolean mayHoldSecrets() {
            return allowSecrets;
        }

        /** An upload prunes without being asked to, so that spares data unless the delivery says otherwise. */
        @Override
        public boolean keepsData(boolean whole) {
            return delivery instanceof Delivery.Direct direct && requireNonNullElse(direct.keepData(), !whole);
        }
    }

    public record File(@NonBlankText String path, Digest digest) {}

    @OmitNulls
    public record Binding(
            BindingTarget place,
            @Help("A string, an integer or a boolean.") JsonNode value,

            @Help("What the stack's own profile says, by which an upload tells an override.") @Nullable
            JsonNode profileValue) {
        public Binding {
            if (!value.isString() && !value.isIntegralNumber() && !value.isBoolean()) {
                throw new IllegalArgumentException(
                        "'value' must be a string, an integer or a boolean, but is " + Nodes.describe(value) + ".");
            }
        }
    }
}
