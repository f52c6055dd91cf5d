package io.stackgate.workflow.review;

import com.fasterxml.jackson.annotation.JsonValue;
import io.stackgate.base.binding.Binder;

/** Where a Change stands. Open and stale are derived; the others are final, and stored. */
public enum ChangeState {
    OPEN,
    /** Something that it touches or has read has changed. It has to be refreshed. */
    STALE,
    LANDED,
    REJECTED,
    WITHDRAWN,
    /** It was merged on the Git host before its Policy was met. */
    BYPASSED;

    public boolean isPending() {
        return this == OPEN || this == STALE;
    }

    @JsonValue
    @Override
    public String toString() {
        return Binder.word(this);
    }
}
