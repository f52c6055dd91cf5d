package io.stackgate.model.state;

import static java.util.Objects.requireNonNull;

import io.stackgate.base.document.Digest;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Origin;
import io.stackgate.base.tree.Tree;
import io.stackgate.model.desired.ActiveProjection;
import io.stackgate.model.desired.Expansion;
import io.stackgate.model.desired.ProjectionContext;
import io.stackgate.model.desired.Resource;
import io.stackgate.model.desired.Stack;
import io.stackgate.model.desired.StackTemplate;
import io.stackgate.model.desired.StructuralProjection;
import io.stackgate.model.desired.Unit;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.ApiGroups;
import io.stackgate.model.resource.Dependencies;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.Metadata;
import io.stackgate.model.resource.Payload;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.resource.Stored;
import io.stackgate.model.resource.Uid;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** What must hold in every tree of a desired branch. Each fault names the file in which it lies. */
public final class GraphRules {
    private final DesiredState state;
    private final Faults faults = new Faults();
    private final Set<Digest> checkedContexts = new HashSet<>();

    private GraphRules(DesiredState state) {
        this.state = state;
    }

    public static List<Fault> checkAll(DesiredState state) {
        return checkChange(state.at(state.tree().cleared()), state);
    }

    /**
     * Finds the same faults as {@link #checkAll}, if {@code before} had none, but reads only what the change reaches.
     */
    public static List<Fault> checkChange(DesiredState before, DesiredState after) {
        GraphRules rules = new GraphRules(after);
        rules.faults
                .attempt(() -> reached(before, after))
                .ifPresent(roots -> roots.forEach(root -> rules.faults.check(() -> rules.checkRoot(root))));
        return rules.faults.list();
    }

    private static Set<ResourceId> reached(DesiredState before, DesiredState after) {
        Set<ResourceId> roots = new TreeSet<>();
        for (ResourceId changed : before.changedIn(after)) {
            roots.add(changed.root());
            if (changed.family() == Family.STACK_TEMPLATE) {
                roots.addAll(after.select(IndexQuery.stacksOf(changed.name())));
            }
        }
        for (String path :
                before.tree().subtree(".gitopsctr").changedPaths(after.tree().subtree(".gitopsctr"))) {
            String full = ".gitopsctr/" + path;
            if (path.startsWith("projection-contexts/")
                    && before.tree().entry(full).isPresent()) {
                roots.addAll(after.select(IndexQuery.family(Family.STACK)));
            } else if (full.startsWith(DesiredState.TOMBSTONES)) {
                // The segments are the API group and version, the kind, and then the address, which starts with the
                // root.
                Arrays.stream(full.substring(DesiredState.TOMBSTONES.length()).split("/", -1))
                        .skip(3)
                        .limit(1)
                        .forEach(name -> roots.addAll(
                                List.of(ResourceId.template(name), ResourceId.stack(name), new Address(name).id())));
            }
        }
        return roots;
    }

    private void checkRoot(ResourceId id) {
        Optional<Stored<Resource>> root = state.resource(id);
        root.ifPresent(stored -> checkIdentity(id, stored));
        if (id.family() == Family.STACK) {
            Optional<Stored<Stack>> stack = state.stack(id.name());
            stack.ifPresent(this::checkStack);
            state.unitsOf(id.name())
                    .forEach(address -> state.resource(address.id()).ifPresent(unit -> {
                        checkIdentity(address.id(), unit);
                        checkOwner(unit, stack.map(Stored::value));
                    }));
            // Their payloads lie inside that of a direct Unit of the same name.
            state.unit(new Address(id.name())).ifPresent(unit -> checkPayload(unit.path(), unit.value()));
        }
    }

    private void checkIdentity(ResourceId id, Stored<Resource> stored) {
        Resource resource = stored.value();
        Metadata metadata = resource.metadata();
        String path = stored.path();
        require(
                resource.id().equals(id)
                        && metadata.owner().isPresent() != id.root().equals(id),
                path,
                "Its name or owner does not fit its path.");
        List<Uid> earlier = resource instanceof Unit unit
                ? state.earlierLives(id, unit.kind().apiVersion(), unit.kind().name())
                : state.earlierLives(id, ApiGroups.CORE, id.family().title());
        require(!earlier.contains(metadata.uid()), path, "Its UID is that of a resource which has been deleted.");
        require(
                metadata.deletion() == null
                        || metadata.deletion().resourceDigest().equals(resource.contentAtDeletion()),
                path,
                "It has changed since its deletion began.");
        if (resource instanceof StackTemplate template) {
            require(
                    template.spec().content().digest().equals(template.spec().contentDigest()),
                    path,
                    "Its contentDigest is not that of its content.");
        } else if (resource instanceof Unit unit) {
            checkPayload(path, unit);
        }
    }

    private void checkPayload(String path, Unit unit) {
        unit.spec().payloadDigest().ifPresent(digest -> {
            Tree payload = state.payload(unit.address());
            boolean intact =
                    payload.leaves().stream().allMatch(file -> file.mode().isFile())
                            && Payload.digest(payload).equals(digest);
            require(
                    intact,
                    Payload.path(unit.address()),
                    "These files do not have the digest that " + path + " records.");
        });
    }

    private void checkOwner(Stored<Resource> unit, Optional<Stack> owner) {
        Metadata metadata = unit.value().metadata();
        if (owner.isEmpty()
                || !metadata.owner()
                        .map(Metadata.Owner::uid)
                        .equals(Optional.of(owner.get().metadata().uid()))) {
            faults.add(Fault.in(unit.path(), "No Stack has its owner's name and UID."));
            return;
        }
        require(
                metadata.isDeleting() || !owner.get().isDeleting(),
                unit.path(),
                "Its Stack is being deleted, but it is not.");
        require(
                metadata.isDeleting() || owner.get().activeUnits().containsKey(metadata.name()),
                unit.path(),
                "Its Stack's active projection does not bind it.");
    }

    private void checkStack(Stored<Stack> stored) {
        Stack stack = stored.value();
        String path = stored.path();
        Stack.TemplateRef reference = stack.spec().templateRef();
        StructuralProjection structural = stack.spec().structuralProjection();
        Optional<StackTemplate> template = state.template(reference.name())
                .map(Stored::value)
                .filter(found -> found.reference().equals(reference));
        require(
                template.isPresent(),
                path,
                "No StackTemplate has the name, UID and content digest of its templateRef.");
        require(
                structural.equals(StructuralProjection.of(
                        stack.metadata().uid(), reference, stack.contextDigest(), structural.units())),
                path,
                "Its structural projection does not have the identity that it records.");
        if (template.isPresent() && !stack.isDeleting()) {
            require(
                    structural.units().equals(Expansion.of(template.get(), stack.authored(), Origin.file(path))),
                    path,
                    "Its structural projection is not what its template and parameters give.");
        }
        stack.contextDigests().forEach(this::checkContext);
        ActiveProjection active = stack.spec().activeProjection();
        if (active != null) {
            require(
                    active.equals(ActiveProjection.of(
                            active.sourceProjectionDigest(), active.projectionContextDigest(), active.units())),
                    path,
                    "Its active projection does not have the digest that it records.");
            require(
                    Dependencies.cycle(
                                    active.units().keySet(),
                                    name -> requireNonNull(active.units().get(name))
                                            .dependsOn())
                            .isEmpty(),
                    path,
                    "Its active Units depend on each other in a cycle.");

            active.units().forEach((name, binding) -> checkBinding(stored, name, binding));
        }
    }

    private void checkBinding(Stored<Stack> stored, String name, ActiveProjection.Binding binding) {
        Stack stack = stored.value();

        require(
                stack.activeUnits().keySet().containsAll(binding.dependsOn()),
                stored.path(),
                "Its active Unit '" + name + "' depends on one that is not active.");
        Optional<Stored<Unit>> found = state.unit(stack.address(name));
        require(
                found.isPresent() || stack.isDeleting(),
                stored.path(),
                "Its active Unit '" + name + "' has no document.");
        found.ifPresent(unit -> require(
                unit.value().metadata().uid().equals(binding.uid())
                        && unit.value().bindingDigest().equals(binding.desiredDigest())
                        && unit.value().isDeleting() == stack.isDeleting(),
                unit.path(),
                "It is not the Unit that " + stored.path() + " binds."));
    }

    private void checkContext(Digest digest) {
        if (checkedContexts.add(digest)) {
            faults.check(() -> require(
                    state.context(digest).actualDigest().equals(digest),
                    ProjectionContext.path(digest),
                    "Its content does not have the digest in its name."));
        }
    }

    private void require(boolean holds, String path, String otherwise) {
        if (!holds) {
            faults.add(Fault.in(path, otherwise));
        }
    }
}
