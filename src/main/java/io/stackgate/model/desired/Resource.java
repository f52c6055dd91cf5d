package io.stackgate.model.desired;

import io.stackgate.base.document.Digest;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.resource.Metadata;
import io.stackgate.model.resource.ResourceId;
import java.util.Set;
import tools.jackson.databind.node.ObjectNode;

/** A document of the desired branch that has an identity and a life. */
public sealed interface Resource permits StackTemplate, Stack, Unit {

    Metadata metadata();

    ResourceId id();

    /** The stored form. */
    ObjectNode document();

    Resource withMetadata(Metadata metadata);

    /** The source commits that this resource needs. */
    Set<Revision> revisions();

    /** What it asks for, apart from the commits and the evidence that it was worked out from. It is only compared. */
    Object content();

    default String name() {
        return metadata().name();
    }

    default boolean isDeleting() {
        return metadata().isDeleting();
    }

    /** The digest that a deletion is bound to. */
    default Digest contentAtDeletion() {
        return Digest.of(withMetadata(metadata().withDeletion(null)).document());
    }

    default Resource markedForDeletion() {
        return isDeleting()
                ? this
                : withMetadata(metadata().withDeletion(new Metadata.Deletion(1, contentAtDeletion())));
    }
}
