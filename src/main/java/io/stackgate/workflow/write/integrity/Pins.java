package io.stackgate.workflow.write.integrity;

import io.stackgate.base.tree.Revision;
import io.stackgate.model.desired.Resource;
import io.stackgate.model.desired.Stack;
import io.stackgate.model.desired.StackTemplate;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.resource.Stored;
import io.stackgate.model.resource.Uid;
import io.stackgate.model.state.DesiredState;
import io.stackgate.model.state.IndexQuery;
import io.stackgate.outside.git.BranchChange;
import io.stackgate.outside.git.Refs;
import io.stackgate.project.EnvironmentState;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * The branches that keep source commits fetchable after a force push. A commit needs no pin of its own while its
 * template's pin descends from it, so their number grows neither with the Stacks nor with the applies.
 */
public final class Pins {
    private static final String OF_TEMPLATES = "gitopsctr/pins/stack-templates/";
    private static final String OF_DIRECT_UNITS = "stackgate/pins/";

    private final EnvironmentState base;
    private final DesiredState after;
    private final Refs refs;
    private final Map<String, Revision> needed = new TreeMap<>();

    /** The folders of pins that this change concerns, each with the pins that may take over from one in it. */
    private final Map<String, String> folders = new TreeMap<>();

    /** The pins of roots that are gone. */
    private final Set<String> released = new TreeSet<>();

    public Pins(EnvironmentState base, DesiredState after) {
        this.base = base;
        this.after = after;
        this.refs = base.snapshot().refs();
        base.desired().changedIn(after).stream()
                .map(ResourceId::root)
                .distinct()
                .forEach(root -> after.resource(root)
                        .map(Stored::value)
                        .ifPresentOrElse(
                                this::collect,
                                () -> base.desired()
                                        .resource(root)
                                        .map(Stored::value)
                                        .ifPresent(this::release)));
    }

    /** Every pin of an environment. */
    static Map<String, Revision> of(String environment, Refs refs) {
        Map<String, Revision> pins = refs.branches(OF_TEMPLATES + environment + "/");
        pins.putAll(refs.branches(OF_DIRECT_UNITS + environment + "/"));
        return pins;
    }

    public Set<String> names() {
        return Set.copyOf(needed.keySet());
    }

    /** The pins of templates that the given state does not have. Nothing else would come back to remove those. */
    public List<String> ofTemplatesNotIn(DesiredState live) {
        return base.desired().changedIn(after).stream()
                .filter(id -> id.family() == Family.STACK_TEMPLATE)
                .flatMap(id -> after.template(id.name()).map(Stored::value).stream())
                .filter(template -> live.template(template.name())
                        .filter(same -> same.value()
                                .metadata()
                                .uid()
                                .equals(template.metadata().uid()))
                        .isEmpty())
                .map(template -> folderOf(template.name(), template.metadata().uid()))
                .flatMap(folder -> needed.keySet().stream().filter(name -> name.startsWith(folder)))
                .toList();
    }

    /** The pins that do not exist yet. */
    public List<BranchChange> additions() {
        return needed.entrySet().stream()
                .map(pin -> refs.move(pin.getKey(), pin.getValue()))
                .filter(change -> !Objects.equals(change.from(), change.to()))
                .toList();
    }

    /** Moves the desired branch: after the new pins, and before those that it makes needless are dropped. */
    public List<BranchChange> advanceTo(Revision revision) {
        List<BranchChange> changes = new ArrayList<>(additions());
        Refs pinned = refs.with(changes);
        changes.add(refs.move(base.environment().desiredRef(), revision));
        folders.forEach((folder, successors) -> pinsIn(refs, folder).forEach((name, commit) -> {
            if (!needed.containsKey(name)
                    && after.query(
                            IndexQuery.needing(commit),
                            users -> users.stream().noneMatch(user -> isPinnedIn(folder, user)))
                    && pinsIn(pinned, successors).entrySet().stream()
                            .anyMatch(other -> !other.getKey().equals(name)
                                    && base.snapshot().objects().isAncestor(commit, other.getValue()))) {
                changes.add(refs.move(name, null));
            }
        }));
        released.stream()
                .filter(name ->
                        changes.stream().noneMatch(change -> change.branch().equals(name)))
                .toList()
                .forEach(name -> changes.add(refs.move(name, null)));
        return changes;
    }

    /** Direct Units share their pins, also with those of open Changes, so one goes only when none can need it. */
    private void release(Resource root) {
        if (root instanceof StackTemplate) {
            released.addAll(
                    refs.branches(folderOf(root.name(), root.metadata().uid())).keySet());
        } else if (root instanceof Stack stack) {
            released.addAll(refs.branches(ownFolder(stack)).keySet());
        } else if (refs.branches(base.environment().candidatePrefix()).isEmpty()) {
            pinsIn(refs, directFolder()).forEach((name, commit) -> {
                if (after.select(IndexQuery.needing(commit)).stream()
                        .noneMatch(user -> isPinnedIn(directFolder(), user))) {
                    released.add(name);
                }
            });
        }
    }

    private void collect(Resource root) {
        if (root instanceof StackTemplate template) {
            String folder = folderOf(template.name(), template.metadata().uid());
            template.revision().ifPresent(revision -> needed.put(folder + revision, revision));
            folders.put(folder, folder);
        } else if (root instanceof Stack stack) {
            StackTemplate template = after.template(stack.spec().templateRef().name())
                    .orElseThrow()
                    .value();
            collect(template);
            String shared = folderOf(template.name(), template.metadata().uid());
            String own = ownFolder(stack);
            Stream.concat(
                            stack.revisions().stream(),
                            after.unitsOf(stack.name()).stream()
                                    .flatMap(unit -> after.unit(unit).stream())
                                    .flatMap(unit -> unit.value().revisions().stream()))
                    .filter(revision -> template.revision()
                            .filter(covering -> base.snapshot().objects().isAncestor(revision, covering))
                            .isEmpty())
                    .forEach(revision -> needed.put(own + revision, revision));
            folders.put(own, shared);
        } else {
            root.revisions().forEach(revision -> needed.put(directFolder() + revision, revision));
            folders.put(directFolder(), directFolder());
        }
    }

    /** Whether a resource is one of those that the pins of a folder are kept for. */
    private boolean isPinnedIn(String folder, ResourceId user) {
        Resource root = after.resource(user.root()).orElseThrow().value();
        if (root instanceof Stack stack) {
            return ownFolder(stack).startsWith(folder);
        }
        return folder.equals(
                root instanceof StackTemplate
                        ? folderOf(root.name(), root.metadata().uid())
                        : directFolder());
    }

    private static Map<String, Revision> pinsIn(Refs refs, String folder) {
        Map<String, Revision> pins = refs.branches(folder);
        pins.keySet().removeIf(name -> name.indexOf('/', folder.length()) >= 0);
        return pins;
    }

    private String ownFolder(Stack stack) {
        Stack.TemplateRef template = stack.spec().templateRef();
        return folderOf(template.name(), template.uid()) + "stacks/" + stack.name() + "/"
                + stack.metadata().uid() + "/";
    }

    private String folderOf(String template, Uid uid) {
        return OF_TEMPLATES + base.name() + "/" + template + "/" + uid + "/";
    }

    private String directFolder() {
        return OF_DIRECT_UNITS + base.name() + "/";
    }
}
