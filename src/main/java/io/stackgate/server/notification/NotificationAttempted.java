package io.stackgate.server.notification;

/** The event that a notification was sent to a receiver, or could not be. */
public record NotificationAttempted(String project, String receiver, Result result) {
    /** What became of it. */
    public enum Result {
        DELIVERED,
        /** The attempt failed, and another will follow. */
        RETRIED,
        /** The last attempt failed, or too many were waiting. */
        LOST
    }
}
