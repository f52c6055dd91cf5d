package io.stackgate.model.state;

import static java.util.stream.Collectors.toCollection;

import io.stackgate.base.document.Digest;
import io.stackgate.base.document.Format;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.tree.Tree;
import io.stackgate.base.tree.TreeIndex;
import io.stackgate.model.desired.ActiveProjection;
import io.stackgate.model.desired.ProjectionContext;
import io.stackgate.model.desired.Promotion;
import io.stackgate.model.desired.Resource;
import io.stackgate.model.desired.Stack;
import io.stackgate.model.desired.StackTemplate;
import io.stackgate.model.desired.Unit;
import io.stackgate.model.desired.WaitingDirectUnit;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.Payload;
import io.stackgate.model.resource.Plane;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.resource.Stored;
import io.stackgate.model.resource.Uid;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A read-only view of one tree of a desired branch. Nothing is parsed until it is asked for. */
public final class DesiredState {
    static final String TOMBSTONES = ".gitopsctr/incarnations/resources/";

    private final Tree tree;
    private final Catalog catalog;
    private final TreeIndex<IndexQuery, ResourceId> index;
    private final @Nullable ReadSet reads;

    DesiredState(Tree tree, Catalog catalog, TreeIndex<IndexQuery, ResourceId> index, @Nullable ReadSet reads) {
        this.tree = tree;
        this.catalog = catalog;
        this.index = index;
        this.reads = reads;
    }

    public Tree tree() {
        return tree;
    }

    public Catalog catalog() {
        return catalog;
    }

    /** The same state, noting everything that is read from it. */
    public DesiredState recording(ReadSet into) {
        return new DesiredState(tree, catalog, index, into);
    }

    /** Another state of the same environment. */
    public DesiredState at(Tree other) {
        return new DesiredState(other, catalog, index, null);
    }

    public DesiredEdit edit(Format format) {
        return new DesiredEdit(at(tree), format);
    }

    public Optional<Stored<StackTemplate>> template(String name) {
        return find(ResourceId.template(name), StackTemplate.class);
    }

    public Optional<Stored<Stack>> stack(String name) {
        return find(ResourceId.stack(name), Stack.class);
    }

    public Optional<Stored<Unit>> unit(Address address) {
        return find(address.id(), Unit.class);
    }

    public Optional<Stored<Resource>> resource(ResourceId id) {
        Optional<? extends Stored<? extends Resource>> found = switch (id.family()) {
            case STACK_TEMPLATE -> template(id.name());
            case STACK -> stack(id.name());
            case UNIT -> unit(id.address());
            default -> Optional.empty();
        };
        return found.map(stored -> new Stored<>(stored.file(), stored.value()));
    }

    /** Whether it exists, and is not being deleted. */
    public boolean isLive(ResourceId id) {
        return resource(id).filter(stored -> !stored.value().isDeleting()).isPresent();
    }

    /** Whether it is an App's template or Stack. */
    public boolean isOfAnApp(ResourceId root) {
        return resource(root)
                .filter(stored -> stored.value().metadata().isOfAnApp())
                .isPresent();
    }

    /** Every Unit that a Stack owns, those being deleted too. */
    public List<Address> unitsOf(String stack) {
        return tree.subtree(Family.UNIT.stem(stack)).children().stream()
                .flatMap(file -> Format.stem(file.path()).stream())
                .map(name -> Address.of(stack, name))
                .toList();
    }

    /** The Units that a root stands for, with those that wait and have no document yet. */
    public NavigableSet<Address> membersOf(ResourceId root) {
        NavigableSet<Address> members = new TreeSet<>();
        if (root.family() == Family.STACK) {
            members.addAll(unitsOf(root.name()));
            stack(root.name())
                    .map(Stored::value)
                    .filter(stack -> !stack.isDeleting())
                    .ifPresent(
                            stack -> stack.plannedUnits().keySet().forEach(name -> members.add(stack.address(name))));
        } else if (root.family() == Family.UNIT
                && (unit(root.address()).isPresent() || blocks().containsKey(root.address()))) {
            members.add(root.address());
        }
        return members;
    }

    /**
     * The Units that must be delivered before this one: those it names in dependsOn, and those whose evidence it read.
     */
    public Set<Address> dependenciesOf(Address address) {
        Set<Address> needed = new TreeSet<>();
        unit(address).ifPresent(unit -> needed.addAll(unit.value().inputs().producers()));
        address.stack().flatMap(this::stack).map(Stored::value).ifPresent(stack -> {
            ActiveProjection.Binding binding = stack.activeUnits().get(address.localName());
            if (binding != null) {
                binding.dependsOn().forEach(name -> needed.add(stack.address(name)));
            }
        });
        return needed;
    }

    public Optional<String> partitionOf(ResourceId id) {
        return resource(id.root())
                .map(root -> root.value().metadata().partition())
                .orElseGet(() -> directWait(id).flatMap(WaitingDirectUnit::partition));
    }

    public Optional<WaitingDirectUnit> directWait(ResourceId id) {
        return id.family() == Family.UNIT && id.root().equals(id)
                ? Optional.ofNullable(blocks().get(id.address())).map(WaitingDirectUnit::read)
                : Optional.empty();
    }

    public Tree payload(Address unit) {
        return tree.subtree(Payload.path(unit));
    }

    public Optional<Stored<Promotion>> promotion() {
        return catalog.find(tree, Family.PROMOTION.stem(""), Promotion.class);
    }

    /** The Promotion that a Unit was resolved under: its Stack's own, or for a direct Unit the environment's. */
    public Optional<Promotion> promotionOf(Address unit) {
        if (unit.stack().isEmpty()) {
            return promotion().map(Stored::value);
        }
        return unit.stack().flatMap(this::stack).map(Stored::value).flatMap(stack -> {
            ActiveProjection.Binding binding = stack.activeUnits().get(unit.localName());
            return context(binding == null ? stack.contextDigest() : binding.projectionContextDigest())
                    .promotion();
        });
    }

    public boolean hasContext(Digest digest) {
        return tree.file(ProjectionContext.path(digest)).isPresent();
    }

    public ProjectionContext context(Digest digest) {
        String path = ProjectionContext.path(digest);
        return tree.file(path)
                .map(file -> catalog.read(tree, file, ProjectionContext.class))
                .orElseThrow(() -> new Problem(
                        ErrorCode.DAMAGED_STATE,
                        List.of(Fault.in(path, "A Stack names this record, but it is missing."))));
    }

    /** The Units that wait for a reference, with the stored reason. */
    public Map<Address, String> blocks() {
        return tree.file(TransitionBlocks.PATH)
                .map(file -> catalog.read(tree, file, TransitionBlocks.class).blocks())
                .orElse(Map.of());
    }

    /** The UIDs that this name has had and lost, in order. */
    public List<Uid> earlierLives(ResourceId id, String apiVersion, String kind) {
        return tree.subtree(tombstones(id, apiVersion, kind)).children().stream()
                .filter(entry -> !entry.isFolder())
                .flatMap(file -> Format.stem(file.path()).stream())
                .sorted()
                .map(Uid::new)
                .toList();
    }

    static String tombstones(ResourceId id, String apiVersion, String kind) {
        return TOMBSTONES + apiVersion + "/" + kind + "/" + id.name();
    }

    public List<ResourceId> select(IndexQuery selection) {
        if (reads != null) {
            reads.add(selection);
        }
        return index.find(tree, selection);
    }

    public <R> R query(IndexQuery selection, Function<NavigableSet<ResourceId>, R> question) {
        return index.query(tree, selection, question);
    }

    /** The partitions that have a root, in order. */
    public List<String> partitions() {
        return index.keys(tree, key -> key.by() == IndexQuery.By.PARTITION).stream()
                .map(IndexQuery::value)
                .sorted()
                .toList();
    }

    /** The resources whose document, payload or waiting differs in the other state. */
    public NavigableSet<ResourceId> changedIn(DesiredState other) {
        NavigableSet<ResourceId> changed = new TreeSet<>();
        for (String path : tree.changedPaths(other.tree)) {
            ResourceId.at(Plane.DESIRED, path)
                    .or(() -> ownerOfPayload(path))
                    .or(() -> other.ownerOfPayload(path))
                    .ifPresent(changed::add);
            if (path.equals(TransitionBlocks.PATH)) {
                Map<Address, String> before = blocks();
                Map<Address, String> after = other.blocks();
                Stream.concat(before.keySet().stream(), after.keySet().stream())
                        .filter(unit -> !Objects.equals(before.get(unit), after.get(unit)))
                        .forEach(unit -> changed.add(unit.id()));
            }
        }
        return changed;
    }

    /** The templates among {@link #changedIn}, whose cost does not grow with the Stacks that changed. */
    public List<ResourceId> templatesChangedIn(DesiredState other) {
        String folder = Family.STACK_TEMPLATE.folder();
        return tree.subtree(folder).changedPaths(other.tree.subtree(folder)).stream()
                .flatMap(path -> ResourceId.at(Plane.DESIRED, folder + "/" + path).stream())
                .distinct()
                .toList();
    }

    /** Whether a resource asks for something else in the other state, and has not only moved to another commit. */
    public boolean differsInContent(ResourceId id, DesiredState other) {
        Optional<Stored<Resource>> here = resource(id);
        Optional<Stored<Resource>> there = other.resource(id);
        Function<Stored<Resource>, List<Object>> content =
                stored -> List.of(stored.value().content(), stored.value().isDeleting());
        return !here.map(Stored::blob).equals(there.map(Stored::blob))
                && !here.map(content).equals(there.map(content));
    }

    /** Enough of the tree to tell later what has {@linkplain #changedIn changed} since. */
    public Tree outline() {
        return tree.outline(TransitionBlocks.PATH);
    }

    /** This state with the change that leads from one stored state to another, file for file. */
    public DesiredState withChange(DesiredState from, DesiredState to) {
        if (tree.id().equals(from.tree.id())) {
            return to;
        }
        DesiredEdit edit = edit(Format.YAML);
        edit.replay(from, to);
        return edit.build();
    }

    public static boolean isBlockList(String path) {
        return path.equals(TransitionBlocks.PATH);
    }

    /** Whether a file belongs to the environment as a whole, and not to one resource. */
    public static boolean isShared(String path) {
        return path.startsWith(".gitopsctr/") || !path.contains("/");
    }

    private Optional<ResourceId> ownerOfPayload(String path) {
        if (!path.startsWith(Payload.FOLDER)) {
            return Optional.empty();
        }
        String[] segments = path.substring(Payload.FOLDER.length()).split("/", 3);
        return (segments.length < 3 ? Stream.of(segments[0]) : Stream.of(segments[0] + "/" + segments[1], segments[0]))
                .map(name -> new Address(name).id())
                .filter(id -> Catalog.locate(tree, id.stem()).isPresent())
                .findFirst();
    }

    private <T> Optional<Stored<T>> find(ResourceId id, Class<T> type) {
        if (reads != null) {
            reads.add(id);
        }
        return catalog.find(tree, id.stem(), type);
    }

    /** Every Unit, with those that wait and have no document yet. */
    public NavigableSet<Address> allUnits() {
        NavigableSet<Address> all = select(IndexQuery.family(Family.UNIT)).stream()
                .map(ResourceId::address)
                .collect(toCollection(TreeSet::new));
        blocks().keySet().forEach(waiting -> all.addAll(membersOf(waiting.id().root())));
        return all;
    }
}
