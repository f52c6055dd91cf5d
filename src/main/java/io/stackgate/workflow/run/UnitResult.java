package io.stackgate.workflow.run;

import com.fasterxml.jackson.annotation.JsonValue;
import io.stackgate.model.resource.Address;
import java.util.Locale;

/** What a Run has made of one Unit. */
public record UnitResult(Address address, Kind outcome, String reason) {

    /** The outcomes, each with what it means for the Run as a whole. */
    public enum Kind {
        PENDING(Run.Result.WAITING),
        RUNNING(Run.Result.WAITING),
        RECONCILED(Run.Result.CLEAN),
        CLEAN(Run.Result.CLEAN),
        PLANNED(Run.Result.CLEAN),
        IN_SYNC(Run.Result.CLEAN),
        UNVERIFIABLE(Run.Result.CLEAN),
        DELETED(Run.Result.CLEAN),
        WAITING(Run.Result.WAITING),
        DRIFTED(Run.Result.DRIFTED),
        FAILED(Run.Result.FAILED),
        CANCELLED(Run.Result.CANCELLED);

        private final Run.Result result;

        Kind(Run.Result result) {
            this.result = result;
        }

        Run.Result result() {
            return result;
        }

        @JsonValue
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    boolean isDone() {
        return outcome != Kind.PENDING && outcome != Kind.RUNNING;
    }

    boolean isWorkedOn() {
        return isDone() && outcome != Kind.WAITING && outcome != Kind.CANCELLED;
    }
}
