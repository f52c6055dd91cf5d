package io.stackgate.query.releases;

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
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What every Stack and direct Unit runs, kept up to date by the differences of the desired branch. */
final class Releases {

    private static final CacheKey<Releases> KEPT = new CacheKey<>();

    private NavigableMap<ResourceId, Release> releases = Collections.emptyNavigableMap();
    private DesiredState seen;

    private Releases(DesiredState desired) {
        seen = desired.at(desired.tree().cleared());
    }

    static NavigableMap<ResourceId, Release> in(EnvironmentState state) {
        return state.caches().get(KEPT, () -> new Releases(state.desired())).at(state.desired());
    }

    private synchronized NavigableMap<ResourceId, Release> at(DesiredState now) {
        if (!seen.tree().id().equals(now.tree().id())) {
            NavigableMap<ResourceId, Release> next = new TreeMap<>(releases);
            seen.changedIn(now).stream()
                    .map(ResourceId::root)
                    .filter(root -> root.family() != Family.STACK_TEMPLATE)
                    .distinct()
                    // A damaged one stays listed, so that its state can say what is wrong.
                    .forEach(root -> next.compute(
                            root,
                            (unused, before) -> new Faults()
                                    .attempt(() -> read(root, now))
                                    .orElseGet(() -> Optional.of(new Release(root, null, List.of())))
                                    .orElse(null)));
            releases = Collections.unmodifiableNavigableMap(next);
            seen = now;
        }
        return releases;
    }

    private static Optional<Release> read(ResourceId root, DesiredState desired) {
        Set<Address> members = desired.membersOf(root);
        // An App is listed as an App.
        if ((members.isEmpty() && desired.resource(root).isEmpty()) || desired.isOfAnApp(root)) {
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
