package io.stackgate.workflow.review;

import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.state.DesiredState;
import io.stackgate.model.state.GraphRules;
import io.stackgate.model.state.IndexQuery;
import io.stackgate.model.state.ObservedState;
import io.stackgate.outside.git.Commit;
import io.stackgate.project.EnvironmentState;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** How an open Change's candidate relates to the desired branch as that is now. */
sealed interface CandidateStatus {

    /** Nothing that it touches or has read has changed. The state is the head with the reviewed files in it. */
    record Fits(DesiredState state) implements CandidateStatus {}

    /** It has to be worked out again. */
    record Stale(String reason) implements CandidateStatus {}

    /** It is on the branch already: merged on the Git host, or landed just before a crash. */
    record Arrived(Revision revision) implements CandidateStatus {}

    /** Later Changes have landed in its place. {@code revision} is the commit of the one that it names. */
    record Overtaken(String by, Revision revision) implements CandidateStatus {}

    static CandidateStatus of(ChangeRecord change, ChangeRequest request, EnvironmentState now) {
        ChangeRecord.Proposal proposal = change.proposal();
        DesiredState base = now.withDesired(proposal.base()).desired();
        DesiredState candidate = now.withDesired(proposal.revision()).desired();
        DesiredState head = now.desired();
        if (now.desiredRevision().isEmpty()) {
            return new Stale("The branch " + now.environment().desiredRef() + " no longer exists.");
        }
        Set<ResourceId> touched = base.changedIn(candidate);
        Set<ResourceId> read = request.resources();
        Set<ResourceId> moved = new TreeSet<>(base.changedIn(head));
        CommitsSince since = new CommitsSince(change, now);
        Optional<CandidateStatus> ended = since.arrival(touched.isEmpty() || !Collections.disjoint(moved, touched))
                .<CandidateStatus>map(Arrived::new)
                .or(since::overtaker);
        if (ended.isPresent()) {
            return ended.get();
        }
        ObservedState then =
                proposal.observed() == null || !now.snapshot().objects().has(proposal.observed())
                        ? now.observed().at(head.tree().cleared())
                        : now.withObserved(proposal.observed()).observed();
        then.changedIn(now.observed()).forEach(unit -> moved.add(new ResourceId(Family.RECEIPT, unit.value())));
        moved.removeIf(id -> !touched.contains(id) && !read.contains(id));
        for (IndexQuery selection :
                base.tree().id().equals(head.tree().id()) ? List.<IndexQuery>of() : request.selectionsRead()) {
            Set<ResourceId> before = new HashSet<>(base.select(selection));
            head.select(selection).stream().filter(id -> !before.remove(id)).forEach(moved::add);
            moved.addAll(before);
        }
        if (!moved.isEmpty()) {
            return new Stale("Since it was made, " + Wording.list(moved) + " changed, which it touches or has read.");
        }
        Optional<Commit> rollback = since.rollback();
        if (rollback.isPresent()) {
            return new Stale(
                    "Since it was made, the commit " + rollback.get().revision().abbreviated()
                            + " has rolled back what it touches, so it has to be approved again.");
        }
        DesiredState rebased = head.withChange(base, candidate);
        List<Fault> faults =
                base.tree().id().equals(head.tree().id()) ? List.of() : GraphRules.checkChange(head, rebased);
        return faults.isEmpty() ? new Fits(rebased) : new Stale("It no longer fits the branch. " + faults.get(0));
    }
}
