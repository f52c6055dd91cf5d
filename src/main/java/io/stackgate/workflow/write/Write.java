package io.stackgate.workflow.write;

import io.stackgate.project.roles.Caller;
import org.jspecify.annotations.Nullable;

/**
 * One request to change one environment.
 *
 * @param expectedRevision refuses the write unless this is the desired branch's head
 * @param message the caller's words for the commit
 * @param overrideFreeze an admin's reason to pass a freeze or a stop
 * @param regenerate whether the values that a chart has generated for a Secret may be replaced
 */
public record Write(
        String environment,
        Caller caller,
        Operation operation,
        boolean dryRun,
        @Nullable String expectedRevision,
        @Nullable String message,
        @Nullable String overrideFreeze,
        boolean regenerate) {

    public Write(
            String environment,
            Caller caller,
            Operation operation,
            boolean dryRun,
            @Nullable String expectedRevision,
            @Nullable String message,
            @Nullable String overrideFreeze) {
        this(environment, caller, operation, dryRun, expectedRevision, message, overrideFreeze, false);
    }

    public Write doing(Operation other) {
        return new Write(environment, caller, other, dryRun, expectedRevision, message, overrideFreeze, regenerate);
    }

    public static Write of(String environment, Caller caller, Operation operation) {
        return new Write(environment, caller, operation, false, null, null, null);
    }
}
