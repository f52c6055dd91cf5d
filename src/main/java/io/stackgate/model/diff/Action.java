package io.stackgate.model.diff;

import com.fasterxml.jackson.annotation.JsonValue;
import io.stackgate.base.binding.Binder;

/** What happens to a resource, or to a part of it. */
public enum Action {
    CREATED,
    UPDATED,
    /** Marked for deletion; it stays until it has been torn down. */
    DELETING,
    REMOVED,
    /** It cannot be resolved yet, and stays as it was. */
    WAITING;

    static Action of(boolean before, boolean after) {
        return !before ? CREATED : after ? UPDATED : REMOVED;
    }

    @JsonValue
    @Override
    public String toString() {
        return Binder.word(this);
    }
}
