package io.stackgate.workflow.write;

import io.stackgate.model.projection.Projected;
import io.stackgate.model.state.DesiredState;
import io.stackgate.outside.git.CommitMessage;
import io.stackgate.workflow.write.proof.PromotionBasis;
import io.stackgate.workflow.write.proof.Trailers;
import io.stackgate.workflow.write.proof.Unproven;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Desired state as an operation would leave it.
 *
 * @param partition the partition that the request named, to which a Unit belongs that waits without a document
 * @param provenance for a promotion, what it rests on
 */
public record Candidate(
        DesiredState state,
        CommitMessage message,
        List<String> warnings,
        @Nullable String partition,
        @Nullable PromotionBasis provenance) {
    static Candidate of(Projected projected, CommitMessage message, @Nullable String partition) {
        return new Candidate(
                projected.state(),
                partition == null ? message : message.with(Trailers.PARTITION, partition),
                projected.warnings(),
                partition,
                null);
    }

    static Candidate of(DesiredState state, CommitMessage message) {
        return new Candidate(state, message, List.of(), null, null);
    }

    public List<Unproven> unproven() {
        return provenance == null ? List.of() : provenance.unproven();
    }

    Candidate warning(List<String> more) {
        return new Candidate(
                state, message, Stream.concat(warnings.stream(), more.stream()).toList(), partition, provenance);
    }

    Candidate warningFirst(List<String> urgent) {
        return new Candidate(state, message, urgent, partition, provenance).warning(warnings);
    }

    Candidate saying(CommitMessage other) {
        return new Candidate(state, other, warnings, partition, provenance);
    }

    Candidate restingOn(PromotionBasis found) {
        return new Candidate(state, message, warnings, partition, found);
    }
}
