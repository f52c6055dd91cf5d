package io.stackgate.model.projection;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.binding.Nodes;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Origin;
import io.stackgate.model.desired.Stack;
import io.stackgate.model.desired.UnitKind;
import io.stackgate.model.desired.UnitSpec;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.ApiGroups;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.Metadata;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.resource.Uid;
import io.stackgate.model.state.DesiredState;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.ObjectNode;

/** Gives resources their metadata: what they have, or for a new one a UID derived from how it came to be. */
final class ResourceIdentities {
    private ResourceIdentities() {}

    /** For a template or a Stack. */
    static Metadata ofRoot(ResourceId id, DesiredState desired, ApplyOptions options, Origin origin) {
        Metadata metadata = existing(id, desired, options, origin).orElseGet(() -> {
            ObjectNode provenance = provenance(ApiGroups.CORE, id.family().title(), id.name(), options);
            return joined(
                    Metadata.root(
                            id.name(),
                            Uid.derive(
                                    provenance,
                                    desired.earlierLives(
                                            id, ApiGroups.CORE, id.family().title()))),
                    options);
        });
        return options.release() == null
                ? metadata
                : metadata.ofApp(Optional.of(options.release()).filter(unused -> id.family() == Family.STACK));
    }

    static Metadata ofNewDirectUnit(
            Address address,
            UnitKind kind,
            UnitSpec.@Nullable Source source,
            DesiredState desired,
            ApplyOptions options) {
        ObjectNode provenance = provenance(kind.apiVersion(), kind.name(), address.value(), options)
                .set("source", source == null ? NullNode.getInstance() : Binder.write(source))
                .set(
                        "finalizedUids",
                        Nodes.strings(desired.earlierLives(address.id(), kind.apiVersion(), kind.name())));
        return joined(Metadata.root(address.value(), Uid.derive(provenance, List.of())), options);
    }

    static Metadata ofNewOwnedUnit(Stack stack, String name, UnitKind kind, DesiredState desired) {
        ObjectNode provenance = Nodes.object()
                .put("apiVersion", ApiGroups.UNIT)
                .put("kind", "generated")
                .put("name", name)
                .put("stack", stack.name())
                .put("stackUid", stack.metadata().uid().value());
        List<Uid> earlier = desired.earlierLives(stack.address(name).id(), kind.apiVersion(), kind.name());
        Uid first = Uid.derive(provenance, List.of());
        // A new Stack makes new UIDs by itself. Only a Unit that returns to the same Stack has to be told apart.
        return Metadata.owned(
                name, earlier.contains(first) ? Uid.derive(provenance, earlier) : first, stack.metadata());
    }

    /** The metadata of a root that exists. It keeps its partition, may join one, and never moves to another. */
    static Optional<Metadata> existing(ResourceId id, DesiredState desired, ApplyOptions options, Origin origin) {
        return desired.resource(id).map(stored -> {
            Metadata metadata = stored.value().metadata();
            if (metadata.isDeleting()) {
                throw origin.refuse(
                        ErrorCode.CONFLICT,
                        "/metadata/name",
                        id + " is being deleted. Apply it again once that has finished, or give it another name.");
            }
            if (metadata.isOfAnApp() && options.release() == null) {
                throw origin.refuse(
                        ErrorCode.CONFLICT,
                        "/metadata/name",
                        "%s belongs to the App %s. Deploy a Release of that, or give this another name."
                                .formatted(id, id.name()));
            }
            metadata.partition()
                    .filter(own -> options.release() == null
                            && options.partition() != null
                            && !own.equals(options.partition()))
                    .ifPresent(own -> {
                        throw origin.refuse(
                                ErrorCode.CONFLICT,
                                "/metadata/name",
                                "%s belongs to the partition '%s' and cannot move to '%s'. Apply it with partition=%2$s, or with none."
                                        .formatted(id, own, options.partition()));
                    });
            return joined(metadata, options);
        });
    }

    private static Metadata joined(Metadata metadata, ApplyOptions options) {
        return options.partition() == null ? metadata : metadata.inPartition(options.partition());
    }

    private static ObjectNode provenance(String apiVersion, String kind, String name, ApplyOptions options) {
        return Nodes.object()
                .put("apiVersion", apiVersion)
                .put("kind", kind)
                .put("name", name)
                .put(
                        "sourceRevision",
                        options.sourceRevision() == null
                                ? null
                                : options.sourceRevision().hex());
    }
}
