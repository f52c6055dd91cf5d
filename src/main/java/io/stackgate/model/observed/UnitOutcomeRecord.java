package io.stackgate.model.observed;

import com.fasterxml.jackson.annotation.JsonValue;
import io.stackgate.base.binding.Binder;
import io.stackgate.base.binding.Tag;
import io.stackgate.base.tree.Oid;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.ApiGroups;
import io.stackgate.model.resource.Family;
import java.time.Instant;

/**
 * Why the last attempt on one version of a Unit did not leave it as it should be. The next success removes it.
 *
 * @param run the id of the Run, whose log is on the instance that ran it
 */
@Tag(field = "apiVersion", value = ApiGroups.STACKGATE)
@Tag(field = "kind", value = "UnitOutcome")
public record UnitOutcomeRecord(Oid unitBlob, Type type, String reason, Instant time, String run) {

    /** What went wrong. */
    public enum Type {
        FAILED,
        DRIFTED,
        /** Looking for drift failed. */
        UNVERIFIED,
        /** Its teardown cannot be proven. */
        WAITING;

        @JsonValue
        @Override
        public String toString() {
            return Binder.word(this);
        }
    }

    public static String path(Address unit) {
        return Family.UNIT.stem(unit.value()) + ".json";
    }

    /** Whether it shows that the Unit is not as its Receipt says. */
    public boolean disproves() {
        return type == Type.FAILED || type == Type.DRIFTED;
    }

    public String sentence() {
        return switch (type) {
            case FAILED -> "The last attempt failed: " + reason;
            case DRIFTED -> "It has drifted: " + reason;
            case UNVERIFIED -> "The last check for drift failed: " + reason;
            case WAITING -> reason;
        };
    }
}
