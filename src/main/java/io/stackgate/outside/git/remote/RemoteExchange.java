package io.stackgate.outside.git.remote;

import java.time.Duration;

/** One conversation with a remote. */
public record RemoteExchange(Kind kind, Duration took, boolean succeeded) {

    /** What it was for. */
    public enum Kind {
        FETCH,
        PUSH
    }
}
