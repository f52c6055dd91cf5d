package io.stackgate.model.desired;

import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Digest;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.ApiGroups;
import io.stackgate.model.resource.Metadata;
import io.stackgate.model.resource.ResourceId;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.node.ObjectNode;

/** A Unit in desired state: one thing that a driver delivers. */
public record Unit(UnitKind kind, Metadata metadata, UnitSpec spec) implements Resource {
    private static final ResolvedInputs NO_INPUTS = new ResolvedInputs(null, null, null, null, null);

    /** A Unit's document, before its kind says what the spec is. */
    public record Envelope(String apiVersion, String kind, Metadata metadata, ObjectNode spec) {}

    public Address address() {
        return metadata.owner().map(stack -> Address.of(stack.name(), name())).orElseGet(() -> new Address(name()));
    }

    public ResolvedInputs inputs() {
        return requireNonNullElse(spec.resolvedInputs(), NO_INPUTS);
    }

    public Optional<UnitSpec.Source> source() {
        return Optional.ofNullable(spec.source());
    }

    /** What a Stack's active projection binds: all that has an effect, and so not the metadata. */
    public Digest bindingDigest() {
        return Digest.of(Nodes.object()
                .put("apiVersion", kind.apiVersion())
                .put("kind", kind.name())
                .put("name", name())
                .set("spec", Binder.write(spec)));
    }

    @Override
    public ResourceId id() {
        return address().id();
    }

    @Override
    public ObjectNode document() {
        return ApiGroups.withSchema(
                kind.apiVersion() + "/" + kind.name() + "/desired",
                Binder.write(new Envelope(kind.apiVersion(), kind.name(), metadata, Binder.write(spec))));
    }

    @Override
    public Unit withMetadata(Metadata other) {
        return new Unit(kind, other, spec);
    }

    @Override
    public Set<Revision> revisions() {
        return source().map(source -> Set.of(source.revision())).orElse(Set.of());
    }

    @Override
    public ObjectNode content() {
        ObjectNode content = Nodes.object().setAll(Binder.write(spec));
        if (content.get("source") instanceof ObjectNode source) {
            content.set("source", source.deepCopy().without("revision"));
        }
        return content.without("resolvedInputs");
    }
}
