package io.stackgate.api;

import io.stackgate.problem.Faults;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Project;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** Reads an environment as it was. */
record LookBack(
        @Schema(description = "A commit of the desired branch. Default: its head.") @Nullable
        String desiredRevision,

        @Schema(description = "A commit of the observed branch. Default: its head.") @Nullable
        String observedRevision) {

    boolean isAsked() {
        return desiredRevision != null || observedRevision != null;
    }

    /** Another replica may have just written the revision, so one that is not known is looked for at the remote. */
    EnvironmentState of(Project project, String environment) {
        EnvironmentState recent = project.recent().environment(environment);
        return new Faults()
                .attempt(() -> apply(recent))
                .orElseGet(() -> apply(project.latest().environment(environment)));
    }

    private EnvironmentState apply(EnvironmentState head) {
        EnvironmentState state =
                desiredRevision == null ? head : head.withDesired(head.pastDesired("desiredRevision", desiredRevision));
        return observedRevision == null
                ? state
                : state.withObserved(head.pastObserved("observedRevision", observedRevision));
    }
}
