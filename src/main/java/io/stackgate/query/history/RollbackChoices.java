package io.stackgate.query.history;

import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toSet;

import io.stackgate.base.document.Format;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.desired.Unit;
import io.stackgate.model.projection.RollbackProjection;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.resource.Stored;
import io.stackgate.model.state.DesiredState;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.ReceiptHistory;
import io.stackgate.project.roles.Caller;
import io.stackgate.project.roles.Role;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What one caller can roll back to an earlier commit. The rollback itself has the last word.
 *
 * @param possible the Stacks and direct Units that have changed since, and can go back
 * @param impossible those that were waiting then, or never got a Receipt for what they were
 * @param whole whether the caller's role and these leave the whole environment a way back
 */
public record RollbackChoices(List<ResourceId> possible, List<ResourceId> impossible, boolean whole) {
    /** A list of commits asks for each of them. What lies beyond these bounds is taken to be possible. */
    private static final int ROOTS_SAMPLED = 20;

    private static final int OBSERVATIONS_SEARCHED = 200;

    public static RollbackChoices of(EnvironmentState state, Revision target, Caller caller) {
        return among(changedRoots(state, target), state, target, caller);
    }

    /** Whether there is anything to offer. */
    public static boolean exist(EnvironmentState state, Revision target, Caller caller) {
        return new Faults()
                .attempt(() -> {
                    List<ResourceId> changed = changedRoots(state, target);
                    List<ResourceId> own = changed.stream()
                            .filter(root -> caller.has(Role.SUBMITTER, state.scopeOf(root)))
                            .limit(ROOTS_SAMPLED + 1)
                            .toList();
                    RollbackChoices choices = among(own, state, target, caller);
                    return own.size() > ROOTS_SAMPLED || choices.whole || !choices.possible.isEmpty();
                })
                .orElse(false);
    }

    private static List<ResourceId> changedRoots(EnvironmentState state, Revision target) {
        return state.desired().changedIn(state.withDesired(target).desired()).stream()
                .filter(id -> id.family() != Family.PROMOTION)
                .map(ResourceId::root)
                .distinct()
                .toList();
    }

    private static RollbackChoices among(
            List<ResourceId> changed, EnvironmentState state, Revision target, Caller caller) {
        DesiredState now = state.desired();
        DesiredState then = state.withDesired(target).desired();
        RollbackProjection projection = new RollbackProjection(
                now, state.observed(), new RollbackProjection.Target(target, then, ""), Format.YAML);
        List<ResourceId> restorable = changed.stream()
                .filter(root -> root.family() != Family.STACK_TEMPLATE
                        && projection.canGoBack(root)
                        && caller.has(Role.SUBMITTER, state.scopeOf(root)))
                .toList();
        Set<ResourceId> unproven = unproven(
                restorable.stream()
                        .flatMap(root -> then.membersOf(root).stream())
                        .toList(),
                state,
                then);
        Map<Boolean, List<ResourceId>> stuck = restorable.stream().collect(partitioningBy(unproven::contains));
        return new RollbackChoices(
                stuck.getOrDefault(false, List.of()),
                stuck.getOrDefault(true, List.of()),
                unproven.isEmpty()
                        && caller.has(Role.SUBMITTER, state.scope())
                        && changed.stream().anyMatch(root -> now.isLive(root) || projection.canGoBack(root)));
    }

    /** The roots of those Units that are not known to have worked as they were. */
    private static Set<ResourceId> unproven(List<Address> units, EnvironmentState state, DesiredState then) {
        Stream<Address> waiting = units.stream()
                .filter(unit -> then.unit(unit).isEmpty() || then.blocks().containsKey(unit));
        List<Stored<Unit>> needed = units.stream()
                .flatMap(unit -> then.unit(unit).stream())
                .filter(unit -> unit.value().spec().needsReceipt()
                        && state.desired()
                                .unit(unit.value().address())
                                .filter(live ->
                                        live.value().spec().equals(unit.value().spec()))
                                .isEmpty())
                .toList();
        Set<Address> proven =
                ReceiptHistory.find(state, needed, OBSERVATIONS_SEARCHED).keySet();
        boolean known = proven.size() == needed.size()
                || state.observedRevision()
                        .flatMap(head -> state.snapshot()
                                .objects()
                                .history(head)
                                .skip(OBSERVATIONS_SEARCHED)
                                .findFirst())
                        .isEmpty();
        return Stream.concat(
                        waiting,
                        needed.stream()
                                .map(unit -> unit.value().address())
                                .filter(unit -> known && !proven.contains(unit)))
                .map(unit -> unit.id().root())
                .collect(toSet());
    }
}
