package io.stackgate.query.history;

import io.stackgate.base.document.Digest;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.tree.TreeIndex;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.Plane;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.state.DesiredState;
import io.stackgate.model.state.IndexQuery;
import io.stackgate.model.state.UnitStatus;
import io.stackgate.project.CacheKey;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Snapshot;
import io.stackgate.query.PromotionOrder;
import io.stackgate.query.Statuses;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the live Units that take something from another, which is the opposite way to how that is stored. */
public final class Usages {
    /** A Unit in an environment as that is now. */
    public record Use(EnvironmentState state, Address unit) {
        public UnitStatus status() {
            return Statuses.of(state, unit);
        }
    }

    /** A Unit of the promotion's source whose spec was read, or the digest of an imported artifact. */
    private static final CacheKey<TreeIndex<Object, ResourceId>> INDEX = new CacheKey<>();

    private Usages() {}

    /** The Units that were resolved from exactly this artifact: beside its producer, or by an import anywhere. */
    public static List<Use> ofArtifact(EnvironmentState home, ResourceId artifact, Digest digest) {
        Stream<Use> beside = consumers(home, artifact.address())
                .filter(use -> home.desired()
                        .unit(use.unit)
                        .map(unit -> unit.value().inputs().artifacts())
                        .filter(read -> digest.value().equals(read.get(artifact.name())))
                        .isPresent());
        return Stream.concat(beside, importers(home.snapshot(), digest)).toList();
    }

    /** The Units that may have been made from some version of this one. */
    static Stream<Use> after(EnvironmentState home, Address unit, List<Digest> artifacts) {
        Stream<Use> promoted = home.snapshot().environments().stream()
                .filter(target -> target.environment().allowedSources().contains(home.name()))
                .flatMap(target -> Stream.concat(
                        target.desired().unit(unit).stream().map(namesake -> new Use(target, unit)),
                        find(target, unit)));
        return Stream.of(
                        consumers(home, unit),
                        promoted,
                        artifacts.stream().flatMap(digest -> importers(home.snapshot(), digest)))
                .flatMap(uses -> uses);
    }

    private static Stream<Use> consumers(EnvironmentState state, Address producer) {
        return state.desired().select(IndexQuery.consumersOf(producer)).stream()
                .filter(id -> id.family() == Family.UNIT)
                .map(id -> new Use(state, id.address()));
    }

    private static Stream<Use> importers(Snapshot snapshot, Digest digest) {
        return PromotionOrder.of(snapshot).stream()
                .flatMap(name -> new Faults().attempt(() -> snapshot.environment(name)).stream())
                .flatMap(state -> find(state, digest));
    }

    private static Stream<Use> find(EnvironmentState state, Object taken) {
        DesiredState desired = state.desired();
        return state
                .caches()
                .get(
                        INDEX,
                        () -> new TreeIndex<>(
                                path -> ResourceId.at(Plane.DESIRED, path).filter(id -> id.family() == Family.UNIT),
                                (tree, id) -> new Faults()
                                        .attempt(() -> takenBy(desired.at(tree), id.address()))
                                        .orElse(Set.of())))
                .find(desired.tree(), taken)
                .stream()
                .map(id -> new Use(state, id.address()));
    }

    private static Set<Object> takenBy(DesiredState desired, Address address) {
        Set<Object> taken = new HashSet<>();
        desired.unit(address).map(unit -> unit.value().inputs()).ifPresent(inputs -> {
            taken.addAll(inputs.promotedUnits());
            inputs.imports().values().forEach(imported -> taken.add(imported.artifactDigest()));
        });
        return taken;
    }
}
