package io.stackgate.workflow.run;

import com.fasterxml.jackson.annotation.JsonValue;
import io.stackgate.base.binding.Binder;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Dependencies;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.state.DesiredState;
import io.stackgate.model.state.IndexQuery;
import io.stackgate.model.state.UnitStatus;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.roles.Caller;
import io.stackgate.project.roles.Role;
import java.util.Collection;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a Run is to do.
 *
 * @param units addresses of Units, or names of Stacks; empty for all
 * @param automatic whether the service started it by itself
 * @param takeOver whether direct delivery takes the fields that others manage
 */
public record RunRequest(
        Type type, List<String> units, @Nullable String partition, Caller caller, boolean automatic, boolean takeOver) {

    /** The kinds of Run. */
    public enum Type {
        /** Delivers what is ready, and named Units even if they are clean. */
        RECONCILE,
        /** Says what delivering would do. */
        PLAN,
        /** Looks for drift. */
        VERIFY,
        /** Delivers, reprojects and tears down until nothing is left to do. */
        CONVERGE;

        @JsonValue
        @Override
        public String toString() {
            return Binder.word(this);
        }
    }

    public static RunRequest automatic(Type type) {
        return new RunRequest(type, List.of(), null, Caller.SERVICE, true, false);
    }

    /** The Units that it names, with those of the Stacks that it names. */
    NavigableSet<Address> named(DesiredState desired) {
        NavigableSet<Address> named = new TreeSet<>();
        units.forEach(name -> named.addAll(resolve(name, desired)));
        return named;
    }

    /**
     * Every Unit that it covers. Converging a Unit takes along what that needs, as far as the caller's role reaches.
     */
    NavigableSet<Address> scope(EnvironmentState state) {
        DesiredState desired = state.desired();
        NavigableSet<Address> scope = units.isEmpty() ? desired.allUnits() : named(desired);
        if (type == Type.CONVERGE && !units.isEmpty()) {
            scope.addAll(Dependencies.closure(
                    scope,
                    unit -> Stream.concat(
                                    desired.dependenciesOf(unit).stream(),
                                    UnitStatus.of(unit, desired, state.observed()).waitsFor().stream())
                            .filter(needed ->
                                    desired.membersOf(needed.id().root()).contains(needed))
                            .toList()));
        }
        if (partition != null || !units.isEmpty()) {
            scope.removeIf(unit -> !covers(unit.id(), state));
        }
        return scope;
    }

    boolean covers(ResourceId id, EnvironmentState state) {
        Optional<String> own = state.desired().partitionOf(id);
        return (partition == null || own.equals(Optional.of(partition)))
                && caller.has(Role.SUBMITTER, state.scope().inPartition(own.orElse(null)));
    }

    void authorize(EnvironmentState state) {

        if (takeOver && (type != Type.RECONCILE || units.isEmpty())) {
            throw Problem.badRequest(
                    "takeOver goes with reconcile, and needs the Units by name. Write reconcile?takeOver=true&unit=<address>.");
        }
        if (units.isEmpty()) {
            caller.require(Role.SUBMITTER, state.scope().inPartition(partition));
        }
        if (partition != null
                && state.desired().select(IndexQuery.partition(partition)).isEmpty()) {
            throw Problem.notFound("Nothing in " + state.name() + " is in the partition " + Wording.quote(partition)
                    + ". Check its name.");
        }
        for (String name : units) {
            Collection<Address> found = resolve(name, state.desired());
            if (found.isEmpty()) {
                throw Problem.notFound("There is no Unit or Stack " + Wording.quote(name) + " in " + state.name()
                        + ". A Stack's Unit is named stack/unit.");
            }
            found.forEach(unit -> caller.require(takeOver ? Role.ADMIN : Role.SUBMITTER, state.scopeOf(unit.id())));
        }
    }

    private static Collection<Address> resolve(String name, DesiredState desired) {
        return Address.parse(name)
                .<Collection<Address>>map(
                        address -> desired.membersOf(address.id().root()).contains(address)
                                ? List.of(address)
                                : address.stack().isEmpty() ? desired.membersOf(ResourceId.stack(name)) : List.of())
                .orElse(List.of());
    }
}
