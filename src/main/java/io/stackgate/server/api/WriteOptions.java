package io.stackgate.server.api;

import io.stackgate.outside.git.CommitMessage;
import io.stackgate.project.roles.Caller;
import io.stackgate.workflow.write.Operation;
import io.stackgate.workflow.write.Write;
import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.validation.constraints.Size;
import org.jspecify.annotations.Nullable;

/** The options that every write takes. */
record WriteOptions(
        @Schema(description = "Shows the diff, and moves no ref.") @Nullable
        Boolean dryRun,

        @Schema(
                description =
                        "Refuses the write unless this is the desired branch's head. Forty zeros stand for no branch.")
        @Nullable
        String expectedRevision,

        @Schema(description = "Why, for the commit and for reviewers.")
        @Size(max = CommitMessage.LONGEST_BODY)
        @Nullable
        String message,

        @Schema(description = OVERRIDE_FREEZE) @Size(max = CommitMessage.LONGEST_BODY) @Nullable
        String overrideFreeze,

        @Schema(description = "Lets the values that a chart has generated for a Secret be replaced.") @Nullable
        Boolean regenerate) {

    static final String OVERRIDE_FREEZE = "An admin's reason to pass a freeze or a stop. It is recorded.";

    Write of(String environment, Caller caller, Operation operation) {
        return new Write(
                environment,
                caller,
                operation,
                Boolean.TRUE.equals(dryRun),
                expectedRevision,
                message,
                overrideFreeze,
                Boolean.TRUE.equals(regenerate));
    }
}
