package io.stackgate.model.composition;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The phases in which a stack is delivered. What is on the hub plane is held, and never reaches a cluster. */
public enum DeliveryPhase {
    HUB,
    MGMT,
    WORKLOAD;

    /** A component without a plane comes last. */
    public static int rank(@Nullable DeliveryPhase plane) {
        return plane == null ? values().length : List.of(values()).indexOf(plane);
    }

    @JsonValue
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
