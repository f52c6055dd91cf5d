package io.stackgate.reconcile;

import io.stackgate.binding.Binder;
import io.stackgate.change.Trailers;
import io.stackgate.document.Format;
import io.stackgate.git.BranchChange;
import io.stackgate.git.Message;
import io.stackgate.project.Caller;
import io.stackgate.project.EnvironmentState;
import io.stackgate.resource.Address;
import io.stackgate.resource.Outcome;
import io.stackgate.tree.TreeEdit;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * Keeps the last failure or drift of each Unit in Git, so that every instance shows it and a restart does not lose it.
 */
final class Outcomes {
    private Outcomes() {}

    /** The same outcome again is no news, or every retry would be a commit. */
    static List<BranchChange> put(EnvironmentState state, Address unit, Outcome outcome) {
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
                                .put(Outcome.path(unit), Format.JSON.write(Binder.write(outcome))),
                        Message.of("Note " + unit + " as " + outcome.type()),
                        outcome.time());
    }

    static List<BranchChange> clear(EnvironmentState state, Address unit, Set<Outcome.Type> types, Instant time) {
        boolean present = state.observed()
                .outcome(unit)
                .filter(last -> types.contains(last.type()))
                .isPresent();
        Message message = Message.of("Clear the outcome of " + unit);
        return present
                ? commit(
                        state,
                        state.observed().outcomes().edit().remove(Outcome.path(unit)),
                        state.desired()
                                .unit(unit)
                                .map(live -> message.with(Trailers.UNIT_BLOB, live.blob()))
                                .orElse(message),
                        time)
                : List.of();
    }

    static List<BranchChange> clear(EnvironmentState state, Address unit, Instant time) {
        return clear(state, unit, EnumSet.allOf(Outcome.Type.class), time);
    }

    private static List<BranchChange> commit(EnvironmentState state, TreeEdit edit, Message message, Instant time) {
        return List.of(state.snapshot()
                .commit(state.environment().outcomesRef(), edit.build(), Caller.SERVICE, time, message));
    }
}
