package io.stackgate.workflow.review;

import io.stackgate.base.document.Format;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.tree.Revision;
import io.stackgate.base.tree.Tree;
import io.stackgate.model.resource.Family;
import io.stackgate.model.source.EnvironmentDocument;
import io.stackgate.model.state.DesiredState;
import io.stackgate.outside.git.BranchChange;
import io.stackgate.outside.git.CommitMessage;
import io.stackgate.outside.git.TransactionPlan;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Snapshot;
import io.stackgate.project.controls.Intervention;
import io.stackgate.project.roles.Caller;
import io.stackgate.project.roles.Person;
import io.stackgate.workflow.write.CandidateBuilder;
import io.stackgate.workflow.write.CheckedWrite;
import io.stackgate.workflow.write.Operation;
import io.stackgate.workflow.write.Rollback;
import io.stackgate.workflow.write.WriteGate;
import io.stackgate.workflow.write.WriteResult;
import io.stackgate.workflow.write.integrity.KeptSources;
import io.stackgate.workflow.write.proof.Trailers;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Turns a write to a gated environment into a Change: a candidate branch, and a signed record. */
@Component
record ReviewGate(
        CandidateBuilder checks,
        ChangeAssessor assessor,
        DueChanges due,
        ChangeRefresher refresher,
        ChangeEnder endings,
        Clock clock)
        implements WriteGate {

    /** The same request made twice is one Change: it is joined, or refreshed if the result is now another. */
    @Override
    public TransactionPlan<WriteResult> admit(CheckedWrite checked) {
        Snapshot snapshot = checked.base().snapshot();
        ChangeLog log = new ChangeLog(snapshot);
        Operation operation = checked.write().operation();
        List<ChangeRecord> alike = log.open()
                .filter(change -> change.environment().equals(checked.base().name())
                        && change.operation().equals(operation.type()))
                .toList();
        CheckedWrite asFirstMade = alike.stream()
                .map(open -> log.abridgedRequest(open).operation())
                .filter(operation::restates)
                .findFirst()
                .map(first -> checks.run(snapshot, checked.write().doing(first)))
                .orElse(checked);
        return admitAmong(alike, asFirstMade, log);
    }

    private TransactionPlan<WriteResult> admitAmong(List<ChangeRecord> alike, CheckedWrite checked, ChangeLog log) {
        Snapshot snapshot = checked.base().snapshot();
        for (ChangeRecord open : alike) {
            if (assessor.assess(snapshot, open).standing() instanceof CandidateStatus.Fits fits
                    && open.proposal().unproven().equals(checked.candidate().unproven())
                    && checked.message().trailer(Trailers.ALLOW_UNPROVEN).isPresent()
                            == (open.proposal().allowUnproven() != null)
                    && fits.state()
                            .tree()
                            .id()
                            .equals(checked.candidate().state().tree().id())) {
                return answer(checked, join(checked, log, open));
            }
        }
        Operation stored = checked.write().operation().withoutCredentials().abridged();
        Optional<ChangeRecord> earlier = alike.stream()
                .filter(open -> log.abridgedRequest(open).operation().equals(stored)
                        && assessor.assess(snapshot, open).ending() == null)
                .findFirst()
                .map(open -> repeated(open, checked));
        CheckedWrite fresh = earlier.map(
                        open -> refresher.rework(snapshot, checked.write(), open, Optional.of(checked)))
                .orElse(checked);
        return ChangeRefresher.changesNothing(fresh)
                ? TransactionPlan.only(fresh.result(
                        WriteResult.Outcome.UNCHANGED,
                        fresh.base().environment().desiredRef(),
                        fresh.base().desiredRevision().orElse(null),
                        null))
                : answer(fresh, propose(fresh, earlier.orElse(null)));
    }

    /**
     * Publishes the candidate as a new Change, or in place of an earlier one's. It lands now if nothing is asked of it.
     */
    TransactionPlan<ChangeRecord> propose(CheckedWrite checked, @Nullable ChangeRecord earlier) {
        EnvironmentState base = checked.base();
        Snapshot snapshot = base.snapshot();
        ChangeLog log = new ChangeLog(snapshot);
        Caller caller = checked.write().caller();
        String type = checked.write().operation().type();
        Instant time = clock.instant();
        int id = earlier == null ? log.nextId() : earlier.id();
        Revision parent = base.desiredRevision().orElseGet(() -> startBranch(base, time));
        Revision revision = snapshot.objects()
                .write(
                        checked.candidate().state().tree(),
                        List.of(parent),
                        earlier == null
                                ? caller.author()
                                : snapshot.objects()
                                        .commit(earlier.proposal().revision())
                                        .author(),
                        time,
                        checked.message().with(Trailers.CHANGE, id));
        String ref = earlier == null
                ? base.environment().candidateRef(type, Integer.toString(id))
                : earlier.proposal().ref();

        ChangeRecord.Proposal proposal = new ChangeRecord.Proposal(
                checked.message().subject(),
                ref,
                revision,
                parent,
                base.observedRevision().orElse(null),
                checked.partitionNames(),
                checked.candidate().warnings(),
                checked.candidate().unproven(),
                checked.message().trailer(Trailers.ALLOW_UNPROVEN).orElse(null),
                checked.candidate().releases());
        ChangeRecord proposed = earlier == null
                ? new ChangeRecord(
                        id,
                        snapshot.project().name(),
                        base.name(),
                        type,
                        checked.message().body().isEmpty()
                                ? null
                                : checked.message().body(),
                        List.of(caller.person()),
                        time,
                        proposal,
                        List.of(),
                        null,
                        null,
                        List.of())
                : replace(earlier, proposal, checked);
        ChangeRecord change = proposed.waived(checked.waiver());
        ChangeRequest request = ChangeRequest.of(checked);
        List<BranchChange> changes =
                new ArrayList<>(KeptSources.forState(base, checked.candidate().state(), time));
        changes.addAll(List.of(
                snapshot.refs().move(base.environment().desiredRef(), parent),
                snapshot.refs().move(ref, revision),
                log.write(change, request, caller, time, earlier == null ? "Propose" : "Refresh")));

        for (ChangeRecord older : earlier == null ? olderForItsApps(checked, log) : List.<ChangeRecord>of()) {
            changes.addAll(
                    endings.overtake(snapshot.with(changes), older, id, caller).changes());
        }
        return landIfDue(checked, change, changes);
    }

    /** Automation never ends a rollback, a hotfix, or a Change that brings other Apps too. */
    private List<ChangeRecord> olderForItsApps(CheckedWrite checked, ChangeLog log) {
        Set<String> apps = checked.write().operation().apps();
        boolean automatic = Stream.of(Caller.AUTO_PROMOTION, Caller.CHECKS.person())
                .anyMatch(checked.write().caller().person()::is);
        return apps.isEmpty()
                ? List.of()
                : log.open()
                        .filter(open -> open.environment().equals(checked.base().name())
                                && !(automatic
                                        && (open.operation().equals(Rollback.TYPE)
                                                || open.proposal().allowUnproven() != null
                                                || open.proposal().releases().size() > 1)))
                        .filter(open -> !Collections.disjoint(
                                        apps,
                                        log.abridgedRequest(open).operation().apps())
                                && assessor.assess(checked.base().snapshot(), open)
                                                .ending()
                                        == null)
                        .toList();
    }

    private TransactionPlan<ChangeRecord> landIfDue(
            CheckedWrite checked, ChangeRecord change, List<BranchChange> recording) {
        Snapshot recorded = checked.base().snapshot().with(recording);
        if (!assessor.assess(recorded, change).isDue()) {
            return new TransactionPlan<>(change, recording);
        }
        return due.plan(
                        recorded,
                        change.environment(),
                        other -> other.id() == change.id() ? checked.write().caller() : Caller.SERVICE)
                .map(after -> Changes.require(after, Integer.toString(change.id())))
                .after(recording);
    }

    /**
     * An approval covers a step, from these bytes to those. It stays only if every file that changes now goes from
     * what the reviewer saw to what they approved, all that they approved will hold, and none of it was rolled back.
     */
    private static ChangeRecord replace(ChangeRecord earlier, ChangeRecord.Proposal proposal, CheckedWrite checked) {
        EnvironmentState now = checked.base();
        DesiredState reviewed = now.withDesired(earlier.proposal().revision()).desired();
        DesiredState reviewedBase = now.withDesired(earlier.proposal().base()).desired();
        DesiredState fresh = checked.candidate().state();
        Set<String> seen = new HashSet<>(reviewedBase.tree().changedPaths(reviewed.tree()));
        Predicate<String> asReviewed =
                path -> reviewed.tree().entry(path).equals(fresh.tree().entry(path));
        Predicate<String> fromWhatWasSeen = path -> DesiredState.isShared(path)
                || reviewedBase.tree().entry(path).equals(now.desired().tree().entry(path));
        boolean sameContent = new CommitsSince(earlier, now).rollback().isEmpty()
                && earlier.proposal().partitions().containsAll(proposal.partitions())
                && now.desired().tree().changedPaths(fresh.tree()).stream()
                        .filter(path -> !DesiredState.isBlockList(path))
                        .allMatch(path -> seen.contains(path) && fromWhatWasSeen.test(path) && asReviewed.test(path))
                && seen.stream().filter(path -> !DesiredState.isShared(path)).allMatch(asReviewed);
        ChangeRecord replaced = earlier.replaced(proposal, sameContent);
        return sameContent
                ? replaced
                : replaced.alsoSubmittedBy(checked.write().caller().person());
    }

    private TransactionPlan<ChangeRecord> join(CheckedWrite checked, ChangeLog log, ChangeRecord open) {
        Caller caller = checked.write().caller();
        ChangeRecord joined = repeated(open, checked).waived(checked.waiver());
        return joined.equals(open)
                ? TransactionPlan.only(open)
                : landIfDue(checked, joined, List.of(log.write(joined, null, caller, clock.instant(), "Repeat")));
    }

    private static ChangeRecord repeated(ChangeRecord open, CheckedWrite checked) {
        Person person = checked.write().caller().person();
        CommitMessage said = checked.message();
        return open.alsoSubmittedBy(person)
                .remarked(new Intervention(person, said.body(), checked.time()))
                .remarked(new Intervention(
                        person, said.trailer(Trailers.ALLOW_UNPROVEN).orElse(""), checked.time()));
    }

    private static Revision startBranch(EnvironmentState base, Instant time) {
        Format format = base.snapshot().controls().writeFormat();
        Tree tree = base.desired()
                .tree()
                .edit()
                .put(
                        Family.ENVIRONMENT.stem("") + format.extension(),
                        format.write(EnvironmentDocument.placeholder(base.name())))
                .build();
        return base.snapshot()
                .objects()
                .write(
                        tree,
                        List.of(),
                        Caller.SERVICE.author(),
                        time,
                        CommitMessage.of("Start the desired state of " + base.name()));
    }

    private static TransactionPlan<WriteResult> answer(CheckedWrite checked, TransactionPlan<ChangeRecord> plan) {
        ChangeRecord.Ending ending = plan.result().ending();
        if (ending != null && ending.revision() == null) {
            throw new Problem(
                    ErrorCode.CHANGE_CLOSED,
                    "This is the request of Change " + plan.result().id() + ", which Change " + ending.overtakenBy()
                            + " is about to overtake. Look at what that brings before you ask again.");
        }
        return plan.map(change -> change.ending() == null
                ? checked.result(
                        WriteResult.Outcome.PROPOSED,
                        change.proposal().ref(),
                        change.proposal().revision(),
                        Integer.toString(change.id()))
                : checked.result(
                        WriteResult.Outcome.COMMITTED,
                        checked.base().environment().desiredRef(),
                        change.ending().revision(),
                        Integer.toString(change.id())));
    }
}
