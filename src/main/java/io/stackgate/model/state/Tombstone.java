package io.stackgate.model.state;

import static java.util.Objects.requireNonNull;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.binding.Tag;
import io.stackgate.model.desired.Resource;
import io.stackgate.model.desired.Unit;
import io.stackgate.model.resource.ApiGroups;
import io.stackgate.model.resource.Metadata;
import io.stackgate.model.resource.Uid;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** What stays of a deleted resource, so that its UID is never used again. */
@Tag(field = "kind", value = "ResourceIncarnationTombstone")
record Tombstone(int schema, Life resource) {

    record Life(
            String apiVersion,
            String kind,
            String name,
            String qualifiedName,
            Uid uid,
            int deletionGeneration,
            @Nullable String effectLeaseRef,
            @Nullable String partition) {}

    static Tombstone of(Resource resource, Optional<String> partition, Optional<String> leaseRef) {
        Metadata metadata = resource.metadata();
        int generation = requireNonNull(metadata.deletion()).generation();
        return new Tombstone(
                1,
                resource instanceof Unit unit
                        ? new Life(
                                unit.kind().apiVersion(),
                                unit.kind().name(),
                                unit.name(),
                                unit.address().value(),
                                metadata.uid(),
                                generation,
                                leaseRef.orElse(null),
                                partition.orElse(null))
                        : new Life(
                                ApiGroups.CORE,
                                resource.id().family().title(),
                                resource.name(),
                                resource.name(),
                                metadata.uid(),
                                generation,
                                null,
                                partition.orElse(null)));
    }

    /** The format leaves out a missing partition, but not a missing lease branch. */
    ObjectNode document() {
        ObjectNode document = Binder.write(this);
        if (resource.partition == null) {
            document.withObjectProperty("resource").remove("partition");
        }
        return document;
    }
}
