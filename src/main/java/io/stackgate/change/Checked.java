package io.stackgate.change;

import io.stackgate.diff.ResourceChange;
import io.stackgate.git.Message;
import io.stackgate.project.Closure;
import io.stackgate.project.EnvironmentState;
import io.stackgate.resource.Reads;
import io.stackgate.tree.Revision;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A candidate that has passed every check, and so needs only the gate.
 *
 * @param base the state that it was worked out on
 * @param partitions those of the roots that it touches, before and after; empty stands for a root in none
 * @param proof what a promotion rests on
 * @param closure the freeze or stop that concerns it, whether or not it overrides that
 */
public record Checked(
        Write write,
        EnvironmentState base,
        Candidate candidate,
        List<ResourceChange> resources,
        Set<Optional<String>> partitions,
        Reads reads,
        @Nullable Proof proof,
        Closure closure) {

    /** Null unless it overrides something that is in force. */
    public Closure.@Nullable Waiver waiver() {
        return closure.waive(write.caller().person(), write.overrideFreeze());
    }

    public Message message() {
        return write.caller()
                .requesting(candidate
                        .message()
                        .withBody(write.message())
                        .with(Trailers.OPERATION, write.operation().type()));
    }

    public WriteResult result(
            WriteResult.Outcome outcome, String ref, @Nullable Revision revision, @Nullable String change) {
        return new WriteResult(
                outcome, base.name(), ref, revision, change, resources, candidate.warnings(), null, null);
    }
}
