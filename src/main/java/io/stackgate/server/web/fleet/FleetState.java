package io.stackgate.server.web.fleet;

import io.stackgate.model.diff.Action;
import io.stackgate.server.web.page.Badge;
import io.stackgate.workflow.fleet.FleetRecord;
import io.stackgate.workflow.fleet.FleetStatus;
import org.jspecify.annotations.Nullable;

/** How a fleet stands as a whole. */
enum FleetState {
    NOT_UP,
    UP,
    FAILING,
    GOING_DOWN,
    /** It has been taken down, but a cluster keeps what it has. */
    PARTLY_DOWN;

    static FleetState of(@Nullable FleetRecord fleet, FleetStatus status) {
        if (fleet == null) {
            return NOT_UP;
        }
        if (fleet.down()) {
            return status.notTakenDown().isEmpty() ? GOING_DOWN : PARTLY_DOWN;
        }
        return status.deployments().stream().anyMatch(cell -> cell.state() == FleetStatus.State.FAILED) ? FAILING : UP;
    }

    public Badge badge() {
        return switch (this) {
            case NOT_UP -> Badge.EMPTY.saying("Not up");
            case UP -> Badge.PASSED.saying("Up");
            case FAILING -> Badge.FAILED.saying("Failing");
            case GOING_DOWN -> Badge.of(Action.DELETING).saying("Going down");
            case PARTLY_DOWN -> Badge.WARNING.saying("Partly down");
        };
    }

    public boolean isUp() {
        return this == UP || this == FAILING;
    }

    public boolean isPartlyDown() {
        return this == PARTLY_DOWN;
    }
}
