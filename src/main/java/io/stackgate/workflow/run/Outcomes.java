package io.stackgate.workflow.run;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.document.Format;
import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.Oid;
import io.stackgate.base.tree.Revision;
import io.stackgate.base.tree.Tree;
import io.stackgate.base.tree.TreeEdit;
import io.stackgate.model.desired.Unit;
import io.stackgate.model.observed.AttemptedVersions;
import io.stackgate.model.observed.UnitOutcomeRecord;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.Stored;
import io.stackgate.model.state.Catalog;
import io.stackgate.outside.git.BranchChange;
import io.stackgate.outside.git.CommitMessage;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.roles.Caller;
import io.stackgate.workflow.write.proof.Trailers;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the attempts and the last failure or drift of a Unit in Git, so that every instance shows it and a restart does
 * not lose it.
 */
record Outcomes(EnvironmentState state, Address unit, Instant time) {

    /** The same outcome again is no news, or every retry would be a commit. */
    List<BranchChange> put(UnitOutcomeRecord outcome) {
        if (lastIs(last -> last.unitBlob().equals(outcome.unitBlob())
                && last.type() == outcome.type()
                && last.reason().equals(outcome.reason()))) {
            return List.of();
        }
        CommitMessage message = CommitMessage.of("Note " + unit + " as " + outcome.type());
        return commit(with(UnitOutcomeRecord.path(unit), outcome), message, Caller.SERVICE);
    }

    /** Records that the Unit's effect is about to start, unless that is known. A takeover is always recorded, in its caller's name. */
    List<BranchChange> attempt(Stored<Unit> stored, RunRequest request) {
        Revision revision = state.desiredRevision().orElseThrow();
        AttemptedVersions.Version version = new AttemptedVersions.Version(stored.blob(), revision);
        AttemptedVersions next =
                attempts().with(version, receiptIn(state.observed().tree()));
        if (request.takeOver()) {
            return keep(next, CommitMessage.of("Take over the fields of " + unit), request.caller());
        }
        return next.equals(attempts()) || state.observed().isDelivered(stored)
                ? List.of()
                : keep(next, CommitMessage.of("Attempt " + unit), Caller.SERVICE);
    }

    List<BranchChange> finished(String step) {
        CommitMessage message = CommitMessage.of("Note " + step + " of " + unit + " as done");
        return keep(attempts().having(step), message, Caller.SERVICE);
    }

    /** Without a reason, the Unit may run again. */
    List<BranchChange> halted(@Nullable String why, CommitMessage message, Caller caller) {
        return keep(attempts().halted(why), message, caller);
    }

    /** A verification that finds no drift says nothing of a failed delivery. */
    List<BranchChange> inSync() {
        return lastIs(last -> last.type() == UnitOutcomeRecord.Type.DRIFTED
                        || last.type() == UnitOutcomeRecord.Type.UNVERIFIED)
                ? clear(edit())
                : List.of();
    }

    List<BranchChange> tornDown() {
        return settle(AttemptedVersions.NONE.halted(attempts().halt()));
    }

    /** {@code observed} has the Receipt. {@code known} is what had been attempted when the effect began. */
    List<BranchChange> delivered(Oid blob, AttemptedVersions known, Tree observed) {
        return settle(attempts().since(known, blob, receiptIn(observed)));
    }

    /** Clears the last outcome, and all attempts but those that are left. */
    private List<BranchChange> settle(AttemptedVersions left) {
        String path = AttemptedVersions.path(unit);
        if (state.observed().outcomes().file(path).isEmpty()) {
            return state.observed().outcome(unit).isPresent() ? clear(edit()) : List.of();
        }
        return clear(left.versions().isEmpty() && left.halt() == null ? edit().remove(path) : with(path, left));
    }

    private List<BranchChange> clear(TreeEdit edit) {
        CommitMessage plain = CommitMessage.of("Clear the outcome of " + unit);
        CommitMessage message = state.desired()
                .unit(unit)
                .map(live -> plain.with(Trailers.UNIT_BLOB, live.blob()))
                .orElse(plain);
        return commit(edit.remove(UnitOutcomeRecord.path(unit)), message, Caller.SERVICE);
    }

    private List<BranchChange> keep(AttemptedVersions attempts, CommitMessage message, Caller caller) {
        return commit(with(AttemptedVersions.path(unit), attempts), message, caller);
    }

    private List<BranchChange> commit(TreeEdit edit, CommitMessage message, Caller caller) {
        return List.of(state.snapshot().commit(state.environment().outcomesRef(), edit.build(), caller, time, message));
    }

    private TreeEdit with(String path, Object document) {
        return edit().put(path, Format.JSON.write(Binder.write(document)));
    }

    private TreeEdit edit() {
        return state.observed().outcomes().edit();
    }

    private AttemptedVersions attempts() {
        return state.observed().attempts(unit);
    }

    private boolean lastIs(Predicate<UnitOutcomeRecord> wanted) {
        return state.observed().outcome(unit).filter(wanted).isPresent();
    }

    private @Nullable Oid receiptIn(Tree observed) {
        return Catalog.locate(observed, Family.RECEIPT.stem(unit.value()))
                .map(Entry::id)
                .orElse(null);
    }
}
