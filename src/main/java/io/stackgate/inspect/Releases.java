package io.stackgate.inspect;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.stackgate.binding.Binder;
import io.stackgate.binding.Nodes;
import io.stackgate.git.ObjectStore;
import io.stackgate.manifest.Manifests;
import io.stackgate.problem.Faults;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.PerEnvironment;
import io.stackgate.resource.Address;
import io.stackgate.resource.DesiredState;
import io.stackgate.resource.Family;
import io.stackgate.resource.ResourceId;
import io.stackgate.resource.Stored;
import io.stackgate.resource.Unit;
import io.stackgate.resource.UnitSpec;
import io.stackgate.tree.Oid;
import io.stackgate.tree.RelativePath;
import io.stackgate.tree.Revision;
import io.stackgate.tree.Tree;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** What every Stack and direct Unit runs, kept up to date by the differences of the desired branch. */
@Component
public final class Releases {
    private static final int CACHED_PAYLOADS = 50_000;

    private record Board(DesiredState desired, NavigableMap<ResourceId, Release> releases) {}

    private final Map<List<Object>, AtomicReference<Board>> boards = PerEnvironment.cache();
    private final Cache<Oid, List<String>> payloadImages = Caffeine.newBuilder()
            .maximumSize(CACHED_PAYLOADS)
            .executor(Runnable::run)
            .build();

    public NavigableMap<ResourceId, Release> in(EnvironmentState state) {
        DesiredState now = state.desired();
        AtomicReference<Board> held = boards.computeIfAbsent(
                List.of(state.project(), state.name()),
                unused -> new AtomicReference<>(
                        new Board(now.at(now.tree().cleared()), Collections.emptyNavigableMap())));
        synchronized (held) {
            Board board = requireNonNull(held.get());
            if (!board.desired.tree().id().equals(now.tree().id())) {
                board = advance(board, state);
                held.set(board);
            }
            return board.releases;
        }
    }

    private Board advance(Board board, EnvironmentState state) {
        NavigableMap<ResourceId, Release> releases = new TreeMap<>(board.releases);
        board.desired.changedIn(state.desired()).stream()
                .map(ResourceId::root)
                .filter(root -> root.family() != Family.STACK_TEMPLATE)
                .distinct()
                // A damaged one stays listed, so that its state can say what is wrong.
                .forEach(root -> releases.compute(
                        root,
                        (unused, before) -> new Faults()
                                .attempt(() -> read(root, state))
                                .orElseGet(() -> Optional.of(new Release(root, null, List.of(), null, false)))
                                .orElse(null)));
        return new Board(state.desired(), Collections.unmodifiableNavigableMap(releases));
    }

    private Optional<Release> read(ResourceId root, EnvironmentState state) {
        DesiredState desired = state.desired();
        Set<Address> members = desired.membersOf(root);
        if (members.isEmpty() && desired.resource(root).isEmpty()) {
            return Optional.empty();
        }
        List<Unit> units = members.stream()
                .flatMap(address -> desired.unit(address).stream())
                .map(Stored::value)
                .toList();
        List<UnitSpec.Source> sources =
                units.stream().flatMap(unit -> unit.source().stream()).toList();
        List<Release.Version> images = units.stream()
                .flatMap(unit -> images(unit, desired).stream())
                .distinct()
                .map(Release.Version::ofImage)
                .toList();
        return Optional.of(new Release(
                root,
                desired.partitionOf(root).orElse(null),
                images.isEmpty()
                        ? sources.stream()
                                .map(source -> folder(source, state))
                                .distinct()
                                .toList()
                        : images,
                sources.isEmpty() ? null : sources.get(0).revision(),
                units.stream()
                        .map(Unit::inputs)
                        .anyMatch(inputs -> !inputs.promotedUnits().isEmpty()
                                || !inputs.imports().isEmpty())));
    }

    private List<String> images(Unit unit, DesiredState desired) {
        if (unit.spec().payloadDigest().isEmpty()) {
            return imagesIn(Binder.write(unit.spec()).without("resolvedInputs")).toList();
        }
        Tree payload = desired.payload(unit.address());
        return payloadImages.get(
                payload.id(),
                unused -> Manifests.read(payload).stream()
                        .filter(object -> !object.isSecret())
                        .flatMap(object -> imagesIn(object.content()))
                        .distinct()
                        .toList());
    }

    private static Stream<String> imagesIn(JsonNode tree) {
        return tree.findValues("image").stream().map(Nodes::text).filter(image -> !image.isEmpty());
    }

    /** Compared by the folder's content, since environments take the same files from different commits. */
    private static Release.Version folder(UnitSpec.Source source, EnvironmentState state) {
        ObjectStore objects = state.snapshot().objects();
        Revision commit = source.revision();
        String content = objects.has(commit)
                ? objects.tree(commit)
                        .subtree(RelativePath.normalize(source.path()))
                        .id()
                        .hex()
                : commit.hex();
        return new Release.Version(source.path(), commit.hex().substring(0, 7), commit.hex(), content);
    }
}
