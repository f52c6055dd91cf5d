package io.stackgate.server.api;

import io.stackgate.outside.git.CommitMessage;
import io.stackgate.project.roles.Caller;
import io.stackgate.workflow.fleet.FleetResult;
import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.validation.constraints.Size;
import org.jspecify.annotations.Nullable;

/** The options of a fleet's writes. */
record FleetOptions(
        @Schema(description = "Shows each cluster's diff, and moves no ref.") @Nullable
        Boolean dryRun,

        @Schema(description = "Why, for the commits and for reviewers.")
        @Size(max = CommitMessage.LONGEST_BODY)
        @Nullable
        String message,

        @Schema(description = WriteOptions.OVERRIDE_FREEZE) @Size(max = CommitMessage.LONGEST_BODY) @Nullable
        String overrideFreeze) {

    FleetResult.Order of(Caller caller) {
        return new FleetResult.Order(caller, Boolean.TRUE.equals(dryRun), message, overrideFreeze, null);
    }
}
