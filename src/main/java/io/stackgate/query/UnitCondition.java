package io.stackgate.query;

import io.stackgate.model.observed.UnitOutcomeRecord;
import io.stackgate.model.state.UnitStatus;

/** A Unit's state as pages count and filter it: a failure or drift stands in the place of what is left to do. */
public enum UnitCondition {
    FAILED,
    DRIFTED,
    WAIT,
    READY,
    MATERIALIZED,
    CLEAN;

    static UnitCondition of(UnitStatus status) {
        UnitOutcomeRecord last = status.lastOutcome();
        if (last != null && last.disproves()) {
            return last.type() == UnitOutcomeRecord.Type.FAILED ? FAILED : DRIFTED;
        }
        return switch (status.reconciliation()) {
            case WAIT -> WAIT;
            case READY -> READY;
            case MATERIALIZED -> MATERIALIZED;
            case CLEAN -> CLEAN;
        };
    }
}
