package io.stackgate.workflow.run;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.document.Format;
import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.Oid;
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
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keeps the attempts and the last failure or drift of each Unit in Git, so that every instance shows it and a restart does not lose it.
 */
final class Outcomes {
    private Outcomes() {}

    /** The same outcome again is no news, or every retry would be a commit. */
    static List<BranchChange> put(EnvironmentState state, Address unit, UnitOutcomeRecord outcome) {
        boolean known = state.observed()
                .outcome(unit)
                .filter(last -> last.unitBlob().equals(outcome.unitBlob())
                        && last.type() == outcome.type()
                        && last.reason().equals(outcome.reason()))
                .isPresent();
        return known
                ? List.of()
                : commit(
                        state,
                        state.observed()
                                .outcomes()
                                .edit()
                                .put(UnitOutcomeRecord.path(unit), Format.JSON.write(Binder.write(outcome))),
                        CommitMessage.of("Note " + unit + " as " + outcome.type()),
                        outcome.time());
    }

    /** Records that the Unit's effect is about to start, unless that is known. A takeover is always recorded, in its caller's name. */
    static List<BranchChange> attempt(EnvironmentState state, Stored<Unit> unit, RunRequest request, Instant time) {
        Address address = unit.value().address();

        AttemptedVersions.Version version = new AttemptedVersions.Version(
                unit.blob(), state.desiredRevision().orElseThrow());
        AttemptedVersions known = state.observed().attempts(address);
        AttemptedVersions next = known.with(version, receiptIn(state.observed().tree(), address));
        if (request.takeOver()) {
            return keep(
                    state,
                    address,
                    next,
                    CommitMessage.of("Take over the fields of " + address),
                    request.caller(),
                    time);
        }
        return next.equals(known) || state.observed().isDelivered(unit)
                ? List.of()
                : keep(state, address, next, CommitMessage.of("Attempt " + address), Caller.SERVICE, time);
    }

    static List<BranchChange> keep(
            EnvironmentState state,
            Address unit,
            AttemptedVersions attempts,
            CommitMessage message,
            Caller caller,
            Instant time) {
        Tree tree = state.observed()
                .outcomes()
                .edit()
                .put(AttemptedVersions.path(unit), Format.JSON.write(Binder.write(attempts)))
                .build();
        return List.of(state.snapshot().commit(state.environment().outcomesRef(), tree, caller, time, message));
    }

    static List<BranchChange> clear(
            EnvironmentState state, Address unit, Set<UnitOutcomeRecord.Type> types, Instant time) {
        boolean present = state.observed()
                .outcome(unit)
                .filter(last -> types.contains(last.type()))
                .isPresent();
        return present ? remove(state, unit, state.observed().outcomes().edit(), time) : List.of();
    }

    /** After a teardown. */
    static List<BranchChange> clear(EnvironmentState state, Address unit, Instant time) {
        return clear(
                state,
                unit,
                AttemptedVersions.NONE.halted(state.observed().attempts(unit).halt()),
                time);
    }

    /** After a success, of which {@code observed} has the Receipt. {@code known} is what had been attempted when its effect began. */
    static List<BranchChange> clear(
            EnvironmentState state, Stored<Unit> unit, AttemptedVersions known, Tree observed, Instant time) {
        Address address = unit.value().address();
        return clear(
                state,
                address,
                state.observed().attempts(address).since(known, unit.blob(), receiptIn(observed, address)),
                time);
    }

    private static List<BranchChange> clear(
            EnvironmentState state, Address unit, AttemptedVersions left, Instant time) {
        if (state.observed().outcomes().file(AttemptedVersions.path(unit)).isEmpty()) {
            return clear(state, unit, EnumSet.allOf(UnitOutcomeRecord.Type.class), time);
        }
        TreeEdit edit = state.observed().outcomes().edit();
        boolean settled = left.versions().isEmpty() && left.halt() == null;
        return remove(
                state,
                unit,
                settled
                        ? edit.remove(AttemptedVersions.path(unit))
                        : edit.put(AttemptedVersions.path(unit), Format.JSON.write(Binder.write(left))),
                time);
    }

    private static @Nullable Oid receiptIn(Tree observed, Address unit) {
        return Catalog.locate(observed, Family.RECEIPT.stem(unit.value()))
                .map(Entry::id)
                .orElse(null);
    }

    private static List<BranchChange> remove(EnvironmentState state, Address unit, TreeEdit edit, Instant time) {
        CommitMessage message = CommitMessage.of("Clear the outcome of " + unit);
        return commit(
                state,
                edit.remove(UnitOutcomeRecord.path(unit)),
                state.desired()
                        .unit(unit)
                        .map(live -> message.with(Trailers.UNIT_BLOB, live.blob()))
                        .orElse(message),
                time);
    }

    private static List<BranchChange> commit(
            EnvironmentState state, TreeEdit edit, CommitMessage message, Instant time) {
        return List.of(state.snapshot()
                .commit(state.environment().outcomesRef(), edit.build(), Caller.SERVICE, time, message));
    }
}
