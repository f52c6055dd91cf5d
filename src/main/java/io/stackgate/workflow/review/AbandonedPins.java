package io.stackgate.workflow.review;

import io.stackgate.base.problem.Faults;
import io.stackgate.outside.git.BranchChange;
import io.stackgate.outside.git.Refs;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Snapshot;
import io.stackgate.workflow.write.integrity.Pins;
import java.util.List;
import java.util.Set;

/** The pins that only a candidate which will never land has needed. */
final class AbandonedPins {

    private AbandonedPins() {}

    /** Their removal, but for those that another open Change needs or that are named as still wanted. */
    static List<BranchChange> of(Snapshot snapshot, ChangeRecord change, Set<String> wanted) {
        // A Change can be withdrawn even if its environment is gone or damaged.
        return new Faults()
                .attempt(() -> of(snapshot.environment(change.environment()), change, wanted))
                .orElse(List.of());
    }

    private static List<BranchChange> of(EnvironmentState live, ChangeRecord change, Set<String> wanted) {
        Refs refs = live.snapshot().refs();
        return pinsOf(live, change).ofTemplatesNotIn(live.desired()).stream()
                .filter(name -> refs.branch(name).isPresent() && !wanted.contains(name))
                .filter(name -> new ChangeLog(live.snapshot())
                        .open()
                        .filter(other ->
                                other.id() != change.id() && other.environment().equals(live.name()))
                        .noneMatch(other -> pinsOf(live, other).names().contains(name)))
                .map(name -> refs.move(name, null))
                .toList();
    }

    private static Pins pinsOf(EnvironmentState live, ChangeRecord change) {
        return new Pins(
                live.withDesired(change.proposal().base()),
                live.withDesired(change.proposal().revision()).desired());
    }
}
