package io.stackgate.workflow.automation;

import io.stackgate.outside.git.BranchChange;
import io.stackgate.outside.git.TransactionPlan;
import io.stackgate.project.Project;
import io.stackgate.project.Snapshot;
import io.stackgate.project.controls.Environment;
import io.stackgate.workflow.review.ChangeLog;
import io.stackgate.workflow.write.integrity.KeptSources;
import io.stackgate.workflow.write.proof.Trailers;
import java.time.Clock;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Deletes the branches that have served, where a write could not. */
@Component
record BranchTidying(Clock clock) {
    void tidy(Snapshot seen) {
        Project project = seen.project();
        if (!changes(seen).isEmpty()) {
            project.write(Set.of("stackgate/tidying"), snapshot -> TransactionPlan.of(changes(snapshot)));
        }
    }

    private List<BranchChange> changes(Snapshot snapshot) {
        List<BranchChange> replacing = KeptSources.inPlaceOfPins(snapshot, clock.instant());
        return snapshot.project().authority().deletes()
                ? Stream.concat(replacing.stream(), endedCandidates(snapshot)).toList()
                : BranchChange.withoutDeletions(replacing);
    }

    /** Only a branch that is still just what its Change proposed. */
    private static Stream<BranchChange> endedCandidates(Snapshot snapshot) {
        ChangeLog log = new ChangeLog(snapshot);
        return snapshot.controls().declared().stream()
                .map(Environment::candidatePrefix)
                .distinct()
                .flatMap(prefix -> snapshot.refs().branches(prefix).entrySet().stream())
                .filter(branch -> snapshot.objects()
                        .commit(branch.getValue())
                        .message()
                        .trailer(Trailers.CHANGE)
                        .flatMap(log::find)
                        .filter(change -> change.ending() != null
                                && change.proposal().ref().equals(branch.getKey())
                                && change.proposal().revision().equals(branch.getValue()))
                        .isPresent())
                .map(branch -> snapshot.refs().move(branch.getKey(), null))
                .distinct();
    }
}
