package io.stackgate.workflow.write;

import io.stackgate.base.tree.Revision;
import io.stackgate.model.app.CarriedRelease;
import io.stackgate.model.diff.ResourceChange;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.state.ReadSet;
import io.stackgate.outside.git.CommitMessage;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.WriteBlackout;
import io.stackgate.workflow.write.proof.Trailers;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A request with the candidate that it has led to.
 *
 * @param base the state that it was worked out on
 * @param partitions those of the roots that it touches, before and after, each with one such root; empty stands for none
 *
 */
public record CheckedWrite(
        Write write,
        EnvironmentState base,
        Candidate candidate,
        List<ResourceChange> resources,
        Map<Optional<String>, ResourceId> partitions,
        ReadSet reads,
        Set<ResourceId> leftAlone,

        Instant time) {

    /** Null unless it overrides something that is in force. */
    public WriteBlackout.@Nullable Waiver waiver() {
        return write.overrideFreeze() == null
                ? null
                : write.operation().closure(base, time).waive(write.caller().person(), write.overrideFreeze());
    }

    /** Whether it becomes a Change. */
    boolean isReviewed() {
        return base.environment().isGated() && write.operation().needsReview();
    }

    /** As a Change records them: the empty name stands for roots that are in none. */
    public List<String> partitionNames() {
        return partitions.keySet().stream()
                .map(partition -> partition.orElse(""))
                .sorted()
                .toList();
    }

    /** Its landing as a direct write. */
    LandingAttempt landing() {
        return new LandingAttempt(
                base,
                write.operation(),
                write.caller().person(),
                Optional.of(candidate.state()),
                candidate.unproven(),
                waiver(),
                Optional.empty(),
                time);
    }

    public CommitMessage message() {
        return write.caller()
                .requesting(candidate
                        .message()
                        .withBody(write.message())
                        .with(Trailers.OPERATION, write.operation().type()));
    }

    public WriteResult result(
            WriteResult.Outcome outcome, String ref, @Nullable Revision revision, @Nullable String change) {
        List<CarriedRelease> releases = candidate.releases();
        return new WriteResult(
                outcome,
                base.name(),
                ref,
                revision,
                change,
                resources,
                candidate.warnings(),
                candidate.provenance() == null ? null : candidate.unproven(),
                releases.isEmpty() ? null : releases,
                releases.isEmpty() ? null : CarriedRelease.commitsOf(releases),
                null,
                null);
    }
}
