package io.stackgate.projection;

import io.stackgate.document.Format;
import io.stackgate.problem.ErrorCode;
import io.stackgate.problem.Fault;
import io.stackgate.problem.Faults;
import io.stackgate.problem.Problem;
import io.stackgate.problem.Wording;
import io.stackgate.resource.Address;
import io.stackgate.resource.Dependencies;
import io.stackgate.resource.DesiredEdit;
import io.stackgate.resource.DesiredState;
import io.stackgate.resource.Family;
import io.stackgate.resource.Resource;
import io.stackgate.resource.ResourceId;
import io.stackgate.resource.Selection;
import io.stackgate.resource.Stack;
import io.stackgate.resource.StackTemplate;
import io.stackgate.resource.Stored;
import io.stackgate.resource.Uid;
import io.stackgate.resource.Unit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/** Brings roots back as they were in an earlier state, byte for byte. It never renders, and never undoes a deletion. */
public final class Restoration {
    private static final String NARROWER = "Roll back single Stacks with stack=, or direct Units with unit=.";

    private final DesiredState now;
    private final DesiredState then;
    private final DesiredEdit edit;
    private final Faults faults = new Faults();
    private final NavigableSet<ResourceId> roots = new TreeSet<>();
    private final List<Stored<Unit>> units = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();

    public Restoration(DesiredState now, DesiredState then, Format format) {
        this.now = now;
        this.then = then;
        this.edit = now.edit(format);
    }

    /** Chooses everything. What was added since would have to be deleted, which is too much to do by implication. */
    public Restoration everything() {
        List<ResourceId> added = new ArrayList<>();
        for (Family family : List.of(Family.STACK_TEMPLATE, Family.STACK, Family.UNIT)) {
            for (ResourceId id : now.select(Selection.family(family))) {
                if (isLive(now, id) && !isSameLife(id)) {
                    added.add(id);
                } else if (isLive(now, id)) {
                    roots.add(id.root());
                }
            }
        }
        if (!added.isEmpty()) {
            throw new Problem(
                    ErrorCode.INVALID,
                    "These were added since the target, so the whole environment cannot go back: " + Wording.list(added)
                            + ". " + NARROWER,
                    added.stream()
                            .map(id -> Fault.of(id + " was added since the target."))
                            .toList());
        }
        now.changedIn(then).stream()
                .map(ResourceId::root)
                .distinct()
                .filter(root -> isLive(then, root) && !isLive(now, root))
                .forEach(root -> warnings.add(root + " was deleted since the target, and is not brought back."));
        edit.restoreRecords(then);
        return this;
    }

    /** Chooses direct Units, and with them the direct Units that were resolved from their evidence. */
    public Restoration units(Collection<Address> chosen) {
        for (Address unit : chosen) {
            unit.stack()
                    .ifPresent(stack ->
                            faults.add(Fault.of("%s belongs to a Stack, which goes back as a whole. Use stack=%s."
                                    .formatted(unit.id(), stack))));
        }
        faults.throwIfAny();
        Function<ResourceId, List<ResourceId>> consumers = id -> id.family() == Family.UNIT
                ? now.select(Selection.consumersOf(id.address())).stream()
                        .map(ResourceId::root)
                        .filter(root -> isLive(now, root))
                        .toList()
                : List.of();
        for (ResourceId root :
                Dependencies.closure(chosen.stream().map(Address::id).toList(), consumers)) {
            if (root.family() == Family.UNIT) {
                choose(root);
            } else {
                warnings.add(root + " reads evidence of what is rolled back, and follows once that has new Receipts.");
            }
        }
        return this;
    }

    /** Chooses Stacks, and their templates if those have changed and no other Stack uses them. */
    public Restoration stacks(Collection<String> chosen) {
        chosen.forEach(name -> choose(ResourceId.stack(name)));
        faults.throwIfAny();
        for (String name : chosen) {
            String template =
                    then.stack(name).orElseThrow().value().spec().templateRef().name();
            if (!hasSameEffect(template)) {
                List<String> others = now.select(Selection.stacksOf(template)).stream()
                        .map(ResourceId::name)
                        .filter(other -> !chosen.contains(other))
                        .toList();
                if (!others.isEmpty()) {
                    throw Problem.invalid(
                            "The template '%s' of Stack %s has changed since the target, and other Stacks use it now: %s. Roll them back together by naming each with stack=, or apply the Stack with its earlier parameters and a source.revision."
                                    .formatted(template, name, Wording.list(others)));
                }
                choose(ResourceId.template(template));
            }
        }
        return this;
    }

    public Projected restore() {
        roots.forEach(root -> {
            restoreDocument(root);
            if (root.family() == Family.STACK) {
                restoreStack(then.stack(root.name()).orElseThrow().value());
            } else if (root.family() == Family.UNIT) {
                restoreUnit(root.address());
            }
        });
        faults.throwIfAny();
        now.select(Selection.DELETING).stream()
                .filter(id -> id.family() == Family.STACK)
                .forEach(id ->
                        keepContexts(now, now.stack(id.name()).orElseThrow().value()));
        DesiredState result = edit.build();
        now.changedIn(result).stream()
                .filter(id -> id.family() != Family.UNIT)
                .flatMap(id -> id.family() == Family.STACK
                        ? Stream.of(id)
                        : result.select(Selection.stacksOf(id.name())).stream())
                .forEach(stack ->
                        checkFence(result.stack(stack.name()).orElseThrow().value(), result));
        faults.throwIfAny();
        return new Projected(result, warnings);
    }

    /** The Units that {@link #restore} has brought back, as they were. */
    public List<Stored<Unit>> restoredUnits() {
        return units;
    }

    private void choose(ResourceId root) {
        if (now.resource(root).isEmpty()) {
            faults.add(Fault.of("There is no " + root
                    + " now, and a rollback never brings back what was deleted. Check the name, or apply it anew."));
        } else if (!isLive(now, root)) {
            faults.add(Fault.of(root + " is being deleted, and stays so. Apply it anew once that has finished."));
        } else if (!isSameLife(root)) {
            faults.add(
                    Fault.of(
                            root
                                    + " did not exist at the target, or has been deleted and created anew since. Choose a later revision."));
        } else {
            roots.add(root);
        }
    }

    private void restoreStack(Stack earlier) {
        keepContexts(then, earlier);
        for (Address address : now.membersOf(earlier.id())) {
            edit.unblock(address);
            if (!earlier.activeUnits().containsKey(address.localName()) && isLive(now, address.id())) {
                edit.put(now.unit(address).orElseThrow().value().markedForDeletion());
                warnings.add(address.id() + " was added since the target, so it is marked for deletion.");
            }
        }
        for (String name : earlier.plannedUnits().keySet()) {
            Address address = earlier.address(name);
            if (then.unit(address).isPresent() && !(isLive(now, address.id()) && isSameLife(address.id()))) {
                faults.add(
                        Fault.of(
                                address.id()
                                        + " has been dropped from its Stack since the target, and a rollback never brings back what was deleted. Apply the earlier Stack and template instead."));
            } else {
                restoreUnit(address);
            }
        }
    }

    private void restoreUnit(Address address) {
        Optional<Stored<Unit>> unit =
                then.unit(address).filter(unused -> !then.blocks().containsKey(address));
        if (unit.isEmpty()) {
            faults.add(Fault.of(
                    address.id() + " was still waiting at the target. Choose a revision at which it was clean."));
            return;
        }
        restoreDocument(address.id());
        unit.get().value().spec().payloadDigest().ifPresent(digest -> edit.putPayload(address, then.payload(address)));
        edit.unblock(address);
        units.add(unit.get());
    }

    /** A root stays in the partition that it has joined since. */
    private void restoreDocument(ResourceId id) {
        Stored<Resource> earlier = then.resource(id).orElseThrow();
        Stored<Resource> current = now.resource(id).orElseThrow();
        if (earlier.value().metadata().equals(current.value().metadata())
                && earlier.path().equals(current.path())) {
            edit.restore(earlier.file());
        } else {
            edit.put(earlier.value().withMetadata(current.value().metadata()));
        }
    }

    private void keepContexts(DesiredState from, Stack stack) {
        stack.contextDigests().forEach(digest -> edit.restoreContext(digest, from));
    }

    private void checkFence(Stack stack, DesiredState result) {
        Stack.TemplateRef fence = stack.spec().templateRef();
        Optional<StackTemplate> template = result.template(fence.name())
                .map(Stored::value)
                .filter(found -> found.reference().equals(fence));
        if (template.isEmpty()
                || (template.get().isDeleting() && !stack.isDeleting() && !hasSameEffect(fence.name()))) {
            faults.add(Fault.of(
                    "%s and its template '%s' cannot go back together, since one of them is being deleted or is gone. Let that deletion finish, or apply the earlier documents instead."
                            .formatted(stack.id(), fence.name())));
        }
    }

    private boolean hasSameEffect(String template) {
        Function<DesiredState, Optional<List<Object>>> effect = state ->
                state.template(template).map(Stored::value).map(found -> List.of(found.reference(), found.revision()));
        return effect.apply(now).equals(effect.apply(then));
    }

    private boolean isSameLife(ResourceId id) {
        Function<DesiredState, Optional<Uid>> uid = state ->
                state.resource(id).map(stored -> stored.value().metadata().uid());
        return isLive(then, id) && uid.apply(now).equals(uid.apply(then));
    }

    private static boolean isLive(DesiredState state, ResourceId id) {
        return state.resource(id).filter(stored -> !stored.value().isDeleting()).isPresent();
    }
}
