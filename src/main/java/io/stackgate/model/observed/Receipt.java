package io.stackgate.model.observed;

import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.binding.OmitNulls;
import io.stackgate.base.binding.Tag;
import io.stackgate.base.document.Digest;
import io.stackgate.base.document.Format;
import io.stackgate.base.tree.Oid;
import io.stackgate.model.desired.ResolvedInputs;
import io.stackgate.model.desired.Unit;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.ApiGroups;
import io.stackgate.model.resource.ArtifactKind;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** A driver's report that it has delivered one exact Unit document. */
@Tag(field = "apiVersion", value = ApiGroups.CORE)
@Tag(field = "kind", value = "Receipt")
public record Receipt(Meta metadata, Spec spec, Status status) {

    /** The Unit's local name. */
    public record Meta(String name) {}

    /** What was delivered. */
    @OmitNulls
    public record Spec(
            Subject subject, Desired desired, @Nullable ResolvedInputs resolvedInputs) {}

    /** The Unit that is observed. */
    public record Subject(@ApiGroups.OfUnit String apiVersion, String kind, String name, Address qualifiedName) {
        public static Subject of(Unit unit) {
            return new Subject(unit.kind().apiVersion(), unit.kind().name(), unit.name(), unit.address());
        }
    }

    /** The Receipt is current for as long as the Unit's file has this blob id. */
    @OmitNulls
    public record Desired(Oid unitBlob, @Nullable String revision) {}

    /** Who delivered it, and what came of it. */
    @OmitNulls
    public record Status(
            ObjectNode controller,
            ObjectNode result,
            @Nullable Map<String, Descriptor> artifacts) {}

    /** Binds an Artifact's file to the Receipt. */
    public record Descriptor(String apiVersion, String kind, String path, Digest digest, String mediaType) {
        public static Descriptor of(ArtifactKind kind, String path, Digest digest) {
            return new Descriptor(ApiGroups.ARTIFACT, kind.kind(), path, digest, kind.mediaType(Format.of(path)));
        }
    }

    public Map<String, Descriptor> descriptors() {
        return requireNonNullElse(status.artifacts, Map.of());
    }

    public ObjectNode document() {
        return ApiGroups.withSchema(spec.subject.apiVersion + "/" + spec.subject.kind + "/receipt", Binder.write(this));
    }
}
