package io.stackgate.project.roles;

import io.stackgate.base.binding.Binder;

/** What a caller may do. Every role includes reading. */
public enum Role {
    VIEWER,
    SUBMITTER,
    REVIEWER,
    RUNNER,
    ADMIN;

    boolean includes(Role other) {
        return this == other || this == ADMIN || other == VIEWER;
    }

    @Override
    public String toString() {
        return Binder.word(this);
    }
}
