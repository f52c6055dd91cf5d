package io.stackgate.query.releases;

import static java.util.Objects.requireNonNull;

import io.stackgate.base.problem.Faults;
import io.stackgate.model.diff.UnitImages;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.state.DesiredState;
import io.stackgate.project.CacheKey;
import io.stackgate.project.EnvironmentState;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** What every Stack and direct Unit runs, kept up to date by the differences of the desired branch. */
@Component
public final class Releases {

    private record Board(DesiredState desired, NavigableMap<ResourceId, Release> releases) {}

    private static final CacheKey<AtomicReference<Board>> BOARD = new CacheKey<>();
    private static final CacheKey<Map<String, LagBoard>> LAGS_BY_SOURCE = new CacheKey<>();

    /** The Stacks and direct Units of the source with which the target is not known to be in step. */
    NavigableMap<ResourceId, Matrix.Lag> lags(EnvironmentState source, EnvironmentState target) {
        return target.caches()
                .get(LAGS_BY_SOURCE, ConcurrentHashMap::new)
                .computeIfAbsent(source.name(), unused -> new LagBoard(source, target))
                .between(source, target);
    }

    public NavigableMap<ResourceId, Release> in(EnvironmentState state) {
        DesiredState now = state.desired();
        AtomicReference<Board> held = state.caches()
                .get(
                        BOARD,
                        () -> new AtomicReference<>(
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
                                .orElseGet(() -> Optional.of(new Release(root, null, List.of())))
                                .orElse(null)));
        return new Board(state.desired(), Collections.unmodifiableNavigableMap(releases));
    }

    private Optional<Release> read(ResourceId root, EnvironmentState state) {
        DesiredState desired = state.desired();
        Set<Address> members = desired.membersOf(root);
        if (members.isEmpty() && desired.resource(root).isEmpty()) {
            return Optional.empty();
        }
        List<Release.Version> images = members.stream()
                .flatMap(unit -> UnitImages.of(unit, desired).stream())
                .distinct()
                .map(Release.Version::of)
                .toList();
        Stream<Release.Version> folders = members.stream()
                .flatMap(unit -> desired.unit(unit).stream())
                .flatMap(unit -> unit.value().source().stream())
                .map(Release.Version::of);
        return Optional.of(new Release(
                root,
                desired.partitionOf(root).orElse(null),
                images.isEmpty() ? folders.distinct().toList() : images));
    }
}
