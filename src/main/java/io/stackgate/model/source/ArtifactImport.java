package io.stackgate.model.source;

import io.stackgate.base.document.Digest;
import io.stackgate.base.tree.Oid;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.resource.Name;
import io.stackgate.model.resource.Reference;
import io.stackgate.model.resource.Uid;
import tools.jackson.databind.node.ObjectNode;

/** An artifact that a Stack takes from the promotion's source in place of building it. */
public record ArtifactImport(
        @Name String unit, @Name String name, String apiVersion, String kind, Acquisition.SourceStack fromPromotion) {

    /** The proof of where an imported artifact was first produced. Later promotions pass it on unchanged. */
    public record Lineage(
            String sourceStack,
            Uid sourceStackUid,
            String sourceUnit,
            Uid sourceUnitUid,
            Revision sourceDesiredRevision,
            Revision sourceObservedRevision,
            Oid receiptUnitBlob,
            String artifactName,
            String apiVersion,
            String kind,
            Digest artifactDigest,
            Uid targetStackUid,
            ObjectNode artifactDocument) {

        public Lineage into(Uid stack) {
            return new Lineage(
                    sourceStack,
                    sourceStackUid,
                    sourceUnit,
                    sourceUnitUid,
                    sourceDesiredRevision,
                    sourceObservedRevision,
                    receiptUnitBlob,
                    artifactName,
                    apiVersion,
                    kind,
                    artifactDigest,
                    stack,
                    artifactDocument);
        }
    }

    public String key() {
        return unit + "/" + name;
    }

    public boolean provides(Reference.FromArtifact wanted) {
        return unit.equals(wanted.unit().value()) && name.equals(wanted.name());
    }
}
