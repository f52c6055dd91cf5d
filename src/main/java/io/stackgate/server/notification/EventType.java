package io.stackgate.server.notification;

import java.util.Locale;

/** What a notification can be about. The names are part of the API. */
enum EventType {
    CHANGE_PROPOSED,
    CHANGE_REFRESHED,
    CHANGE_LANDED,
    CHANGE_REJECTED,
    CHANGE_WITHDRAWN,
    CHANGE_BYPASSED,
    RELEASE_CREATED,
    APP_DEPLOYED,
    APP_ROLLED_BACK,
    CHECK_PASSED,
    CHECK_FAILED,
    RUN_FAILED,
    DRIFT_DETECTED;

    /** Such as {@code change.landed}. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replaceFirst("_", ".").replace('_', '-');
    }
}
