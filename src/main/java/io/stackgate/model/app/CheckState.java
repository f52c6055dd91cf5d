package io.stackgate.model.app;

import com.fasterxml.jackson.annotation.JsonValue;
import io.stackgate.base.binding.Binder;
import io.stackgate.base.binding.Word;

/** How far a check has come. Only {@link #PASSED} proves anything. */
public enum CheckState {
    WAITING("has not run yet"),
    RUNNING("has no result yet"),
    PASSED("has passed"),
    /** It has found the Release wanting. */
    FAILED("has failed"),
    /** It says nothing of the Release, since it is set up wrongly or could not reach the cluster. */
    ERROR("could not be run"),
    /** A restart, a rerun or another Release has come between. */
    @Word("cut-off")
    CUT_OFF("was cut off");

    private final String words;

    CheckState(String words) {
        this.words = words;
    }

    /** Completes "The check …". */
    public String words() {
        return words;
    }

    public boolean isOpen() {
        return this == WAITING || this == RUNNING;
    }

    public boolean needsAttention() {
        return this == FAILED || this == ERROR;
    }

    @JsonValue
    @Override
    public String toString() {
        return Binder.word(this);
    }
}
