package io.stackgate.model.observed;

import static java.util.Objects.requireNonNull;

import io.stackgate.base.binding.Between;
import io.stackgate.base.binding.Default;
import io.stackgate.base.binding.Tag;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.desired.Unit;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Uid;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** The proof, on the observed branch, that what one life of a Unit delivered is gone. */
@Tag(field = "kind", value = "UnitTeardownEvidence")
public record TeardownEvidence(
        @Between(min = 1, max = 1) int schema,
        String unitName,
        Address qualifiedName,
        Uid uid,
        int deletionGeneration,
        Revision desiredRevision,
        @Nullable String effectLeaseRef,
        @Default("{}") ObjectNode details) {

    /** The Unit must be marked for deletion. */
    public static TeardownEvidence of(
            Unit unit, Revision desiredRevision, Optional<String> leaseRef, ObjectNode details) {
        return new TeardownEvidence(
                1,
                unit.name(),
                unit.address(),
                unit.metadata().uid(),
                requireNonNull(unit.metadata().deletion()).generation(),
                desiredRevision,
                leaseRef.orElse(null),
                details);
    }

    public static String path(Address unit, Uid uid, int generation) {
        return ".gitopsctr/teardowns/units/" + unit + "/" + uid + "." + generation + ".json";
    }

    public String path() {
        return path(qualifiedName, uid, deletionGeneration);
    }
}
