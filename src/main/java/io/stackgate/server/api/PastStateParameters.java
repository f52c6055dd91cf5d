package io.stackgate.server.api;

import io.stackgate.project.EnvironmentState;
import io.stackgate.server.api.exchange.ApiContext;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** Reads an environment as it was. */
record PastStateParameters(
        @Schema(description = "A commit of the desired branch. Default: its head.") @Nullable
        String desiredRevision,

        @Schema(description = "A commit of the observed branch. Default: its head.") @Nullable
        String observedRevision) {

    boolean isAsked() {
        return desiredRevision != null || observedRevision != null;
    }

    EnvironmentState of(ApiContext api) {
        return isAsked()
                ? api.project()
                        .read(snapshot -> snapshot.environment(api.environmentName())
                                .lookingBack(desiredRevision, observedRevision))
                : api.environment();
    }
}
