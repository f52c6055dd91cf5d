package io.stackgate.workflow.review;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Revision;
import io.stackgate.base.tree.Tree;
import io.stackgate.outside.git.BranchChange;
import io.stackgate.outside.git.TransactionPlan;
import io.stackgate.project.Project;
import io.stackgate.project.SignedBranches;
import io.stackgate.project.Snapshot;
import io.stackgate.project.WriteBlackout;
import io.stackgate.project.roles.Caller;
import io.stackgate.workflow.write.CheckedWrite;
import io.stackgate.workflow.write.Operation;
import io.stackgate.workflow.write.Promote;
import io.stackgate.workflow.write.Rollback;
import io.stackgate.workflow.write.Write;
import io.stackgate.workflow.write.integrity.DamageCheck;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** What people do with a Change. */
@Component
public record Reviews(
        Changes changes,
        ChangeAssessor assessor,
        ChangeEnder endings,
        DueChanges due,
        DamageCheck damage,
        ReviewGate gate,
        ChangeRefresher refresher,
        Clock clock) {

    /** What an action does to a Change that allows it. */
    private interface Step {
        TransactionPlan<ChangeRecord> apply(Snapshot snapshot, ChangeRecord change);
    }

    /** The approval and the landing that it makes due go out in one push. If that fails, the approval is recorded by itself. */
    public Change approve(
            Project project,
            String id,
            Caller caller,
            String revision,
            @Nullable String comment,
            @Nullable String overrideFreeze) {
        return act(project, id, caller, ChangeAction.APPROVE, (snapshot, change) -> {
            requireRevision(change.proposal().revision(), revision);
            ChangeRecord approved = change.isApprovedBy(caller.person())
                    ? change
                    : change.reviewed(review(caller, ChangeRecord.Verdict.APPROVED, comment, change));
            return store(
                    snapshot,
                    change,
                    overrideFreeze == null ? approved : waive(snapshot, approved, caller, overrideFreeze),
                    caller,
                    "Approve");
        });
    }

    /** Lets a Change pass the freeze or the stop that is in force. It needs its approvals all the same. */
    public Change overrideFreeze(Project project, String id, Caller caller, String revision, String reason) {
        WriteBlackout.requireMayOverride(
                caller, project.name(), changes.get(project, id, caller).environment(), reason);
        Step step = (snapshot, change) -> {
            requireRevision(change.proposal().revision(), revision);
            return store(snapshot, change, waive(snapshot, change, caller, reason), caller, "Override the freeze for");
        };
        // An admin may always withdraw, so this only asks that the Change is still pending.
        return project.perform(
                "override-freeze", () -> carryOut(project, id, caller, ChangeAction.WITHDRAW, step), Change::state);
    }

    /**
     * Withdraws the Changes that an auto-promotion has opened, and that are outdated. What a person has opened stays.
     *
     * @param successor the Change that takes their place, if one is needed
     */
    public List<BranchChange> supersede(
            Snapshot snapshot,
            String environment,
            Predicate<Promote> outdated,
            @Nullable String successor,
            Caller caller) {
        String comment = successor == null
                ? "It is outdated, and no Change has to take its place."
                : "Change " + successor + " replaces it.";
        ChangeLog log = new ChangeLog(snapshot);
        List<BranchChange> withdrawals = new ArrayList<>();
        log.open()
                .filter(change -> change.isAutomatic()
                        && change.environment().equals(environment)
                        && !Integer.toString(change.id()).equals(successor))
                .filter(change ->
                        log.abridgedRequest(change).operation() instanceof Promote promote && outdated.test(promote))
                .filter(change -> assessor.assess(snapshot, change).ending() == null)
                .forEach(change -> withdrawals.addAll(
                        endings.close(snapshot.with(withdrawals), change, ChangeState.WITHDRAWN, caller, comment, null)
                                .changes()));
        return withdrawals;
    }

    /** Withdraws every open Change, for records that nobody can vouch for. */
    public List<BranchChange> withdrawAll(Snapshot snapshot, Caller caller, String comment) {
        List<BranchChange> withdrawals = new ArrayList<>();
        ChangeLog log = new ChangeLog(snapshot);
        // A record that anyone may have written must not say which branch is deleted.
        log.open()
                .forEach(change -> endings
                        .close(snapshot.with(withdrawals), change, ChangeState.WITHDRAWN, caller, comment, null)
                        .changes()
                        .stream()
                        .filter(move -> move.branch().equals(SignedBranches.CHANGES)
                                || snapshot.controls()
                                        .find(change.environment())
                                        .filter(environment -> move.branch()
                                                .equals(environment.candidateRef(
                                                        change.operation(), Integer.toString(change.id()))))
                                        .isPresent())
                        .forEach(withdrawals::add));
        return withdrawals;
    }

    private ChangeRecord waive(Snapshot snapshot, ChangeRecord change, Caller caller, String reason) {
        WriteBlackout.requireMayOverride(caller, snapshot.project().name(), change.environment(), reason);
        return change.waived(WriteBlackout.of(snapshot.environment(change.environment()), clock.instant())
                .waive(caller.person(), reason));
    }

    private TransactionPlan<ChangeRecord> store(
            Snapshot snapshot, ChangeRecord before, ChangeRecord after, Caller caller, String what) {
        return after.equals(before)
                ? TransactionPlan.only(before)
                : new TransactionPlan<>(
                        after, List.of(new ChangeLog(snapshot).write(after, null, caller, clock.instant(), what)));
    }

    public Change reject(
            Project project, String id, Caller caller, @Nullable String revision, @Nullable String comment) {
        return act(project, id, caller, ChangeAction.REJECT, (snapshot, change) -> {
            if (revision != null) {
                requireRevision(change.proposal().revision(), revision);
            }
            return endings.close(
                    snapshot,
                    change.reviewed(review(caller, ChangeRecord.Verdict.REJECTED, comment, change)),
                    ChangeState.REJECTED,
                    caller,
                    null,
                    null);
        });
    }

    public Change withdraw(Project project, String id, Caller caller, @Nullable String comment) {
        return act(
                project,
                id,
                caller,
                ChangeAction.WITHDRAW,
                (snapshot, change) -> endings.close(snapshot, change, ChangeState.WITHDRAWN, caller, comment, null));
    }

    /** Withdraws a pending Change as part of a larger transaction, which has checked the caller's role. */
    public List<BranchChange> withdrawal(Snapshot snapshot, String id, Caller caller, String comment) {
        return endings.close(snapshot, Changes.require(snapshot, id), ChangeState.WITHDRAWN, caller, comment, null)
                .changes();
    }

    /** Works the same request out again on what is there now. */
    public Change refresh(Project project, String id, Caller caller) {
        return act(project, id, caller, ChangeAction.REFRESH, (snapshot, change) -> {
            ChangeRequest request = new ChangeLog(snapshot).request(change);
            Operation operation = refresher.asOfNow(snapshot, change, request.operation());
            // A rollback's message is its reason, which the operation gives again by itself.
            CheckedWrite checked = refresher.rework(
                    snapshot,
                    new Write(
                            change.environment(),
                            caller,
                            operation,
                            false,
                            null,
                            operation instanceof Rollback ? null : change.message(),
                            null,
                            request.regenerate()),
                    change,
                    Optional.empty());
            Tree fresh = checked.candidate().state().tree();
            if (ChangeRefresher.changesNothing(checked)) {
                return endings.close(
                        snapshot,
                        change,
                        ChangeState.WITHDRAWN,
                        caller,
                        "Nothing is left to change: the environment has what this asks for, or something newer.",
                        null);
            }
            boolean upToDate = checked.base()
                            .desiredRevision()
                            .equals(Optional.of(change.proposal().base()))
                    && fresh.id()
                            .equals(snapshot.objects()
                                    .tree(change.proposal().revision())
                                    .id())
                    && assessor.assess(snapshot, change).state() == ChangeState.OPEN;
            return upToDate ? TransactionPlan.only(change) : gate.propose(checked, change);
        });
    }

    private Change act(Project project, String id, Caller caller, ChangeAction action, Step work) {
        return project.perform(action.toString(), () -> carryOut(project, id, caller, action, work), Change::state);
    }

    private Change carryOut(Project project, String id, Caller caller, ChangeAction action, Step work) {
        String environment = new ChangeLog(project.known())
                .find(id)
                .orElseGet(() -> Changes.require(project.latest(), id))
                .environment();
        AtomicBoolean landing = new AtomicBoolean();
        try {
            return view(
                    project.write(environment, snapshot -> {
                        TransactionPlan<Snapshot> recorded = record(snapshot, id, caller, action, work);
                        landing.set(assessor.assess(recorded.result(), Changes.require(recorded.result(), id))
                                .isDue());
                        return landing.get()
                                ? due.plan(
                                                recorded.result(),
                                                environment,
                                                change -> Integer.toString(change.id())
                                                                .equals(id)
                                                        ? caller
                                                        : Caller.SERVICE)
                                        .after(recorded.changes())
                                : recorded;
                    }),
                    id,
                    caller);
        } catch (Problem failure) {
            if (!landing.get() || !failure.code().isTransient()) {
                throw failure;
            }
            Snapshot recorded = project.write(environment, snapshot -> record(snapshot, id, caller, action, work));
            if (Changes.require(recorded, id).ending() != null) {
                return view(recorded, id, caller);
            }
            due.noteFailure(project, environment, failure);
            throw new Problem(
                    failure.code(),
                    "The request is recorded, but the step after it, which lands a Change that is due, failed. That is tried again by itself. "
                            + failure.faults().get(0),
                    failure.faults(),
                    failure.members());
        }
    }

    private Change view(Snapshot snapshot, String id, Caller caller) {
        return changes.view(snapshot, Changes.require(snapshot, id), caller);
    }

    private TransactionPlan<Snapshot> record(
            Snapshot snapshot, String id, Caller caller, ChangeAction action, Step work) {
        ChangeRecord change = Changes.require(snapshot, id);
        Assessment assessment = assessor.assess(snapshot, change);
        if (action == ChangeAction.APPROVE
                && assessment.state() == ChangeState.LANDED
                && change.isApprovedBy(caller.person())) {
            return TransactionPlan.only(snapshot);
        }
        action.objection(assessment, assessor, caller, snapshot.project().name())
                .ifPresent(problem -> {
                    throw problem;
                });
        damage.requireRecords(snapshot, change.environment());
        List<BranchChange> written = work.apply(snapshot, change).changes();
        return new TransactionPlan<>(snapshot.with(written), written);
    }

    private ChangeRecord.Review review(
            Caller caller, ChangeRecord.Verdict verdict, @Nullable String comment, ChangeRecord change) {
        String said = comment == null || comment.isBlank() ? null : comment.strip();
        return new ChangeRecord.Review(
                caller.person(),
                caller.groups().stream().sorted().toList(),
                verdict,
                said,
                change.proposal().revision(),
                clock.instant(),
                false);
    }

    /** Refuses unless the candidate is the one that the caller has seen. */
    public static void requireRevision(Revision candidate, String seen) {
        if (candidate.hex().equals(seen)) {
            return;
        }
        if (candidate.hex().startsWith(seen)) {
            throw Problem.badRequest(
                    "revision needs all 40 digits, since another candidate could be made to start alike.");
        }
        throw new Problem(
                ErrorCode.HEAD_MOVED,
                "The candidate is now %s, not the revision %s that you saw. Read its diff again first."
                        .formatted(candidate, Wording.quote(seen)));
    }
}
