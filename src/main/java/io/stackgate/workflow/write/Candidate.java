package io.stackgate.workflow.write;

import static java.util.stream.Collectors.joining;

import io.stackgate.model.app.CarriedRelease;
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
        @Nullable PromotionBasis provenance,
        List<CarriedRelease> releases) {

    public static Candidate of(Projected projected, CommitMessage message, @Nullable String partition) {
        return new Candidate(
                projected.state(),
                partition == null ? message : message.with(Trailers.PARTITION, partition),
                projected.warnings(),
                partition,
                null,
                List.of());
    }

    public static Candidate of(DesiredState state, CommitMessage message) {
        return of(new Projected(state, List.of()), message, null);
    }

    public List<Unproven> unproven() {
        return provenance == null ? List.of() : provenance.unproven();
    }

    Candidate warning(List<String> more) {
        return new Candidate(
                state,
                message,
                Stream.concat(warnings.stream(), more.stream()).toList(),
                partition,
                provenance,
                releases);
    }

    Candidate warningFirst(List<String> urgent) {
        return new Candidate(state, message, urgent, partition, provenance, releases).warning(warnings);
    }

    Candidate saying(CommitMessage other) {
        return new Candidate(state, other, warnings, partition, provenance, releases);
    }

    public Candidate restingOn(PromotionBasis found) {
        return new Candidate(state, message, warnings, partition, found, releases);
    }

    public Candidate carrying(List<CarriedRelease> carried) {
        return new Candidate(
                state,
                carried.isEmpty()
                        ? message
                        : message.with(
                                Trailers.RELEASES,
                                carried.stream()
                                        .map(one -> one.app() + "/" + one.release())
                                        .collect(joining(" "))),
                warnings,
                partition,
                provenance,
                carried);
    }
}
