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
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Deletes the branches that have served, where a write could not. */
@Component
record BranchTidying(Clock clock) {
    /** In two pushes, since a host that protects the one kind refuses all of a push. */
    void tidy(Snapshot seen) {
        write(seen, snapshot -> KeptSources.inPlaceOfPins(snapshot, clock.instant()).stream());
        write(seen, BranchTidying::endedCandidates);
    }

    private static void write(Snapshot seen, Function<Snapshot, Stream<BranchChange>> due) {
        Project project = seen.project();
        Function<Snapshot, List<BranchChange>> possible = snapshot -> due.apply(snapshot)
                .filter(change -> change.to() != null || project.authority().deletes(change.branch()))
                .toList();
        if (!possible.apply(seen).isEmpty()) {
            project.write(Set.of("stackgate/tidying"), snapshot -> TransactionPlan.of(possible.apply(snapshot)));
        }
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
