package io.stackgate.model.projection;

import com.fasterxml.jackson.annotation.JsonValue;
import io.stackgate.base.binding.Binder;
import io.stackgate.base.document.Format;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Origin;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.desired.ProjectionContext;
import io.stackgate.model.desired.Resource;
import io.stackgate.model.desired.Stack;
import io.stackgate.model.desired.Unit;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Dependencies;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.Metadata;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.resource.Stored;
import io.stackgate.model.resource.Uid;
import io.stackgate.model.state.DesiredEdit;
import io.stackgate.model.state.DesiredState;
import io.stackgate.model.state.IndexQuery;
import io.stackgate.model.state.ObservedState;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Brings roots back as they were in an earlier state. Units come back byte for byte, and nothing is rendered. */
public final class RollbackProjection {
    /** What becomes of the roots that were added since the target, when a whole environment goes back. */
    public enum Added {
        KEEP,
        DELETE;

        @JsonValue
        @Override
        public String toString() {
            return Binder.word(this);
        }
    }

    /**
     * Where to go back to.
     *
     * @param otherWay how the environment's Policy lets earlier documents be put in anew, as the start of a sentence
     */
    public record Target(Revision revision, DesiredState state, String otherWay) {}

    private final DesiredState now;
    private final ObservedState observed;
    private final DesiredState then;
    private final Target target;
    private final DesiredEdit edit;
    private final Faults faults = new Faults();
    private final NavigableSet<ResourceId> roots = new TreeSet<>();
    private final Set<ResourceId> leaving = new HashSet<>();
    private final List<Stored<Unit>> units = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();
    private boolean dropsAddedUnits = true;

    public RollbackProjection(DesiredState now, ObservedState observed, Target target, Format format) {
        this.now = now;
        this.observed = observed;
        this.then = target.state;
        this.target = target;
        this.edit = now.edit(format);
    }

    /** Chooses everything. What was added since is neither kept nor deleted by implication. */
    public RollbackProjection everything(@Nullable Added added) {
        List<ResourceId> newer = new ArrayList<>();
        for (Family family : List.of(Family.STACK_TEMPLATE, Family.STACK, Family.UNIT)) {
            for (ResourceId id : now.select(IndexQuery.family(family))) {
                if (now.isLive(id) && !isSameLife(id)) {
                    newer.add(id);
                } else if (id.root().equals(id) && canGoBack(id)) {
                    roots.add(id);
                }
            }
        }
        if (added == null && !newer.isEmpty()) {
            throw new Problem(
                    ErrorCode.INVALID,
                    "These were added since the target: " + Wording.list(newer)
                            + ". Say what becomes of them with added=keep or added=delete, or roll back single Stacks with stack= and direct Units with unit=.",
                    newer.stream()
                            .map(id -> Fault.of(id + " was added since the target."))
                            .toList());
        }
        dropsAddedUnits = added == Added.DELETE;
        for (ResourceId root : newer.stream().filter(id -> id.root().equals(id)).toList()) {
            warnings.add(root + " was added since the target, and "
                    + (dropsAddedUnits ? "is marked for deletion." : "stays as it is."));
            if (dropsAddedUnits) {
                leaving.add(root);
                Deletions.mark(root, now, edit);
            }
        }
        now.changedIn(then).stream()
                .map(ResourceId::root)
                .distinct()
                .filter(root -> then.isLive(root) && !now.isLive(root) && !roots.contains(root))
                .forEach(root -> warnings.add(root
                        + " has been deleted since the target, or its teardown has begun, so it is not brought back."));
        edit.restoreRecords(then);
        return this;
    }

    /** Chooses direct Units, and with them the direct Units that were resolved from their evidence. */
    public RollbackProjection units(Collection<Address> chosen) {
        for (Address unit : chosen) {
            unit.stack()
                    .ifPresent(stack ->
                            faults.add(Fault.of("%s belongs to a Stack, which goes back as a whole. Use stack=%s."
                                    .formatted(unit.id(), stack))));
        }
        faults.throwIfAny();
        Function<ResourceId, List<ResourceId>> consumers = id -> id.family() == Family.UNIT
                ? now.select(IndexQuery.consumersOf(id.address())).stream()
                        .map(ResourceId::root)
                        .filter(now::isLive)
                        .toList()
                : List.of();
        for (ResourceId root :
                Dependencies.closure(chosen.stream().map(Address::id).toList(), consumers)) {
            if (root.family() == Family.UNIT && (chosen.contains(root.address()) || isSameLife(root))) {
                choose(root);
            } else {
                warnings.add(root + " reads evidence of what is rolled back. "
                        + (root.family() == Family.UNIT
                                ? "It was added since the target, and stays as it is."
                                : "It follows once that has new Receipts."));
            }
        }
        return this;
    }

    /** Chooses Stacks, and their templates if those have changed and no other Stack uses them. */
    public RollbackProjection stacks(Collection<String> chosen) {
        chosen.forEach(name -> choose(ResourceId.stack(name)));
        faults.throwIfAny();
        for (String name : chosen) {
            Stack.TemplateRef fence =
                    then.stack(name).orElseThrow().value().spec().templateRef();
            ResourceId template = ResourceId.template(fence.name());
            List<String> others = othersUsing(fence.name()).stream()
                    .filter(now::isLive)
                    .map(ResourceId::name)
                    .toList();
            if (!others.isEmpty()
                    && now.template(fence.name())
                            .filter(found -> found.value().reference().equals(fence))
                            .isEmpty()) {
                throw Problem.invalid(
                        "The template '%s' of Stack %s has changed since the target, and other Stacks use it now: %s. %s the whole environment back with added=keep."
                                .formatted(
                                        fence.name(),
                                        name,
                                        Wording.list(others),
                                        others.stream()
                                                        .allMatch(other -> then.stack(other)
                                                                .isPresent())
                                                ? "Roll them back together by naming each with stack=, or roll"
                                                : "Roll"));
            }
            if (canGoBack(template) && (!hasSameEffect(fence.name()) || !now.isLive(template))) {
                roots.add(template);
            }
        }
        return this;
    }

    public Projected restore() {
        // A template stays for the Stacks that do not go back with it.
        roots.removeIf(root -> root.family() == Family.STACK_TEMPLATE
                && now.isLive(root)
                && !hasSameEffect(root.name())
                && isNeededAsItIs(root.name()));
        for (ResourceId root : roots) {
            if (root.family() == Family.STACK) {
                faults.check(() -> restoreStack(then.stack(root.name()).orElseThrow()));
            } else if (root.family() == Family.UNIT) {
                restoreUnit(root.address());
            } else {
                restoreDocument(root);
            }
        }
        faults.throwIfAny();
        DesiredState built = edit.build();
        if (!now.tree()
                .subtree(ProjectionContext.FOLDER)
                .id()
                .equals(built.tree().subtree(ProjectionContext.FOLDER).id())) {
            built.select(IndexQuery.family(Family.STACK))
                    .forEach(id -> built.stack(id.name()).orElseThrow().value().contextDigests().stream()
                            .filter(digest -> !built.hasContext(digest))
                            .forEach(digest -> edit.restoreContext(digest, now)));
        }
        return new Projected(edit.build(), warnings);
    }

    /** The Units that {@link #restore} has brought back, as they were. */
    public List<Stored<Unit>> restoredUnits() {
        return units;
    }

    private void choose(ResourceId root) {
        if (now.resource(root).isEmpty()) {
            faults.add(Fault.of(
                    "There is no " + root + " now, and a rollback never brings back what was deleted. Check the name. "
                            + target.otherWay + " to create it anew."));
        } else if (!isSameLife(root)) {
            faults.add(
                    Fault.of(
                            root
                                    + " did not exist at the target, or has been deleted and created anew since. Choose a later revision, or delete it."));
        } else if (!canGoBack(root)) {
            faults.add(Fault.of(root + " is being deleted, and its teardown has begun. Let that finish. "
                    + target.otherWay + " after that."));
        } else {
            roots.add(root);
        }
    }

    private void restoreStack(Stored<Stack> stored) {
        Stack earlier = stored.value();
        String template = earlier.spec().templateRef().name();
        if (roots.contains(ResourceId.template(template)) || hasSameEffect(template)) {
            restoreDocument(earlier.id());
        } else if (!hold(stored)) {
            return;
        }
        earlier.contextDigests().forEach(digest -> edit.restoreContext(digest, then));
        for (Address address : now.membersOf(earlier.id())) {
            edit.unblock(address);
            if (!earlier.activeUnits().containsKey(address.localName()) && now.isLive(address.id())) {
                if (!dropsAddedUnits) {
                    faults.add(
                            Fault.of(
                                    address.id()
                                            + " was added to its Stack since the target, and cannot be kept when that goes back. Use added=delete, or name the other Stacks with stack=."));
                }
                edit.put(now.unit(address).orElseThrow().value().markedForDeletion());
                warnings.add(address.id() + " was added since the target, so it is marked for deletion.");
            }
        }
        for (String name : earlier.isHeld()
                ? earlier.activeUnits().keySet()
                : earlier.plannedUnits().keySet()) {
            Address address = earlier.address(name);
            if (then.unit(address).isPresent() && !canGoBack(address.id())) {
                faults.add(Fault.of(address.id()
                        + " has been dropped from its Stack since the target, and a rollback never brings back what was torn down. "
                        + target.otherWay + " instead."));
            } else {
                restoreUnit(address);
            }
        }
    }

    /**
     * Gives a Stack its earlier Units under its template as that is now, and says whether that changes anything. The
     * format ties what a Stack plans to its template, but lets its live Units be those of an earlier plan.
     */
    private boolean hold(Stored<Stack> stored) {
        Stack earlier = stored.value();
        Stack current = now.stack(earlier.name()).orElseThrow().value();
        if (Stream.concat(
                        Stream.of(earlier.id()),
                        Stream.concat(now.unitsOf(earlier.name()).stream(), then.unitsOf(earlier.name()).stream())
                                .map(Address::id))
                .noneMatch(id -> now.differsInContent(id, then)
                        || (id.family() == Family.UNIT && mayDeliverOtherFiles(id.address())))) {
            return false;
        }
        Stack plan = now.template(earlier.spec().templateRef().name())
                        .filter(found ->
                                found.value().reference().equals(earlier.spec().templateRef()))
                        .isPresent()
                ? earlier
                : current;
        ResourceId template = ResourceId.template(plan.spec().templateRef().name());
        if (!now.isLive(template) || leaving.contains(template) || roots.contains(template)) {
            throw Problem.invalid("%s cannot go back, since the template that it had is gone. %s instead."
                    .formatted(earlier.id(), target.otherWay));
        }
        Metadata metadata = current.metadata().withDeletion(null).withHold(Optional.of(target.revision.hex()));
        edit.put(earlier.withMetadata(metadata)
                .plannedAs(
                        plan.authored(),
                        now.template(template.name()).orElseThrow().value(),
                        plan.contextDigest(),
                        Origin.file(stored.path())));
        warnings.add(earlier.id()
                + " goes back without its template. It keeps these Units until it is applied or promoted again.");
        return true;
    }

    /** A driver that works from the source commit may read more than the Unit's inputs. */
    private boolean mayDeliverOtherFiles(Address address) {
        return now.unit(address)
                        .filter(unit -> unit.value().spec().payloadDigest().isEmpty())
                        .isPresent()
                && !now.unit(address).equals(then.unit(address));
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
        Metadata metadata = current.value()
                .metadata()
                .withDeletion(null)
                .asItWas(earlier.value().metadata());
        if (earlier.value().metadata().equals(metadata) && earlier.path().equals(current.path())) {
            edit.restore(earlier.file());
        } else {
            edit.put(earlier.value().withMetadata(metadata));
        }
    }

    private List<ResourceId> othersUsing(String template) {
        return now.select(IndexQuery.stacksOf(template)).stream()
                .filter(stack -> !roots.contains(stack))
                .toList();
    }

    /** A Stack that is being deleted needs only the template's content to stay. */
    private boolean isNeededAsItIs(String template) {
        boolean sameContent = !now.differsInContent(ResourceId.template(template), then);
        return othersUsing(template).stream()
                .anyMatch(stack -> !sameContent || (now.isLive(stack) && !leaving.contains(stack)));
    }

    private boolean hasSameEffect(String template) {
        Function<DesiredState, Optional<List<Object>>> effect = state ->
                state.template(template).map(Stored::value).map(found -> List.of(found.reference(), found.revision()));
        return effect.apply(now).equals(effect.apply(then));
    }

    /** Whether it is the one that was live at the target, and nothing of a deletion has been carried out since. */
    public boolean canGoBack(ResourceId id) {
        if (!isSameLife(id)) {
            return false;
        }
        if (now.isLive(id) || id.family() == Family.STACK_TEMPLATE) {
            return true;
        }
        return id.family() == Family.STACK
                ? then.unitsOf(id.name()).stream()
                        .map(Address::id)
                        .filter(then::isLive)
                        .allMatch(this::canGoBack)
                : !observed.hasBegunTeardown(now.unit(id.address()).orElseThrow());
    }

    private boolean isSameLife(ResourceId id) {
        Function<DesiredState, Optional<Uid>> uid = state ->
                state.resource(id).map(stored -> stored.value().metadata().uid());
        return then.isLive(id) && uid.apply(now).equals(uid.apply(then));
    }
}
