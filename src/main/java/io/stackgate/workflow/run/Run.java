package io.stackgate.workflow.run;

import com.fasterxml.jackson.annotation.JsonValue;
import io.stackgate.base.binding.Binder;
import io.stackgate.base.binding.Default;
import io.stackgate.base.binding.Tag;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.resource.ApiGroups;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A Run at one moment. It is also what the data directory keeps of it.
 *
 * @param requestedUnits the Units and Stacks that its request named; empty for all
 * @param result null until it has ended
 * @param reason why it failed, if that was no one Unit's doing
 * @param desiredRevision the desired head that it last looked at
 * @param units those that it has worked on, was asked for by name, or left waiting
 */
@Tag(field = "apiVersion", value = ApiGroups.STACKGATE)
@Tag(field = "kind", value = "Run")
public record Run(
        String id,
        String environment,
        RunRequest.Type type,
        String requestedBy,
        @Nullable String partition,
        @Default("[]") List<String> requestedUnits,
        State state,
        @Nullable Result result,
        @Nullable String reason,
        Instant createdAt,
        @Nullable Instant endedAt,
        @Nullable Revision desiredRevision,
        Progress progress,
        List<UnitResult> units,
        List<String> warnings) {

    /** Where a Run stands. One that ends with Units waiting has succeeded; one that finds drift has not. */
    public enum State {
        QUEUED,
        RUNNING,
        SUCCEEDED,
        FAILED,
        CANCELLED;

        @JsonValue
        @Override
        public String toString() {
            return Binder.word(this);
        }
    }

    /** What a Run leaves behind, from best to worst. */
    public enum Result {
        CLEAN,
        WAITING,
        DRIFTED,
        FAILED,
        CANCELLED;

        State state() {
            return switch (this) {
                case CLEAN, WAITING -> State.SUCCEEDED;
                case DRIFTED, FAILED -> State.FAILED;
                case CANCELLED -> State.CANCELLED;
            };
        }

        @JsonValue
        @Override
        public String toString() {
            return Binder.word(this);
        }
    }

    /** How many of the Units that it knows to need work are done. The total grows as evidence unlocks more. */
    public record Progress(int done, int total) {}

    public boolean hasEnded() {
        return result != null;
    }

    public RunSummary summary() {
        return new RunSummary(
                id, type, requestedBy, partition, requestedUnits, state, result, reason, createdAt, endedAt, progress);
    }

    Run ended(Result how, @Nullable String why, Instant time) {
        return new Run(
                id,
                environment,
                type,
                requestedBy,
                partition,
                requestedUnits,
                how.state(),
                how,
                why,
                createdAt,
                time,
                desiredRevision,
                progress,
                units,
                warnings);
    }
}
