package io.stackgate.workflow.write.leases;

import io.stackgate.base.binding.Between;
import io.stackgate.base.binding.Tag;
import io.stackgate.base.tree.Oid;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.desired.Unit;
import io.stackgate.model.desired.UnitSpec;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Stored;
import io.stackgate.model.resource.Uid;
import org.jspecify.annotations.Nullable;

/** gitopsctr's record that an effect is running on one Unit. It does not expire. */
@Tag(field = "kind", value = "UnitEffectLease")
public record Lease(
        @Between(min = 1, max = 1) int schema,
        String unitName,
        Address qualifiedName,
        Uid uid,
        String token,
        String owner,
        Revision desiredRevision,
        Fence snapshot) {

    /** The exact document that the effect works from. */
    public record Fence(
            @Nullable String unitPath,
            @Nullable Oid unitBlob,
            @Nullable String apiVersion,
            @Nullable String kind,
            @Nullable String driver,
            @Nullable Revision sourceRevision,
            @Nullable String cleanupPath,
            @Nullable Oid cleanupBlob) {}

    public static Lease of(Stored<Unit> stored, Revision desiredRevision, String token, String owner) {
        Unit unit = stored.value();
        Fence fence = new Fence(
                stored.path(),
                stored.blob(),
                unit.kind().apiVersion(),
                unit.kind().name(),
                unit.kind().driver(),
                unit.source().map(UnitSpec.Source::revision).orElse(null),
                null,
                null);
        return new Lease(1, unit.name(), unit.address(), unit.metadata().uid(), token, owner, desiredRevision, fence);
    }
}
