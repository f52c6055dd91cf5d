package io.stackgate.base.problem;

import java.util.Locale;

/** Every way in which a request can fail. The code and the status are part of the API and never change. */
public enum ErrorCode {
    BAD_REQUEST(400, "The request is malformed"),
    UNREADABLE(400, "A document cannot be read"),
    UNAUTHENTICATED(401, "Authentication is required"),
    FORBIDDEN(403, "This is not allowed"),
    NOT_FOUND(404, "Not found"),
    METHOD_NOT_ALLOWED(405, "The route does not take this method"),
    CONFLICT(409, "The request conflicts with the current state"),
    STALE_UID(409, "The UID is not the live one"),
    HEAD_MOVED(409, "The revision is no longer the current one"),
    STALE_UNIT(409, "The report is not about the live Unit"),
    CHANGE_STALE(409, "The Change has to be refreshed"),
    CHANGE_CLOSED(409, "The Change has ended"),
    NOT_READY(409, "The source has not proven what is to be promoted"),
    UNPROVEN(409, "The source has not run what would be promoted"),
    WOULD_REGENERATE(409, "A Secret's generated value would be replaced"),
    LEASED(409, "A Unit is being reconciled"),
    FROZEN(409, "The environment is frozen or stopped"),
    DAMAGED_STATE(409, "Stored state is damaged"),
    TOO_LARGE(413, "The input is past a limit"),
    INVALID(422, "The input is invalid"),
    PROMOTION_REQUIRED(422, "The environment takes only promotions"),
    NOT_CERTIFIED(422, "The objects do not pass certification"),
    GATE_REFUSED(422, "The composition departs from its committed verdict"),
    INTERNAL(500, "The service failed"),
    REMOTE_FAILED(502, "A remote cannot be reached"),
    REMOTE_REFUSED(502, "The Git remote refused the write"),
    OUTCOME_UNKNOWN(502, "The outcome of the write is unknown"),
    PROGRAM_FAILED(502, "A program failed"),
    PROGRAM_MISSING(503, "A program is not installed"),
    STORAGE_FAILED(503, "The data directory cannot be used"),
    BUSY(503, "The service is busy");

    private final int status;
    private final String title;

    ErrorCode(int status, String title) {
        this.status = status;
        this.title = title;
    }

    public int status() {
        return status;
    }

    public String title() {
        return title;
    }

    /** The name that replies carry, such as {@code stale-uid}. */
    public String code() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Whether the same request may succeed later without being changed. */
    public boolean isTransient() {
        return status > 500;
    }
}
