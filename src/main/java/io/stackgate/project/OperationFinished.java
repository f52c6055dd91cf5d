package io.stackgate.project;

import java.time.Duration;

/**
 * The event that a request to change something has been answered. It is fired on the request's thread.
 *
 * @param operation one of the service's own words, such as {@code apply}
 * @param outcome the reply's, or {@code refused} for the caller's fault, or {@code failed}
 */
public record OperationFinished(String project, String operation, String outcome, Duration took) {}
