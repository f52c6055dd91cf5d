package io.stackgate.workflow.fleet;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Origin;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.state.DesiredState;
import io.stackgate.model.state.IndexQuery;
import io.stackgate.project.Snapshot;
import io.stackgate.project.controls.SourceDeclarations;
import io.stackgate.project.roles.Caller;
import io.stackgate.project.roles.Role;
import io.stackgate.project.roles.Scope;
import io.stackgate.workflow.assembly.SourcePaths;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Which Environment each of a fleet's clusters is, and whether the fleet may have it. */
final class ClusterEnvironments {
    private ClusterEnvironments() {}

    /** The fleet's record as it would be with the fleet up, or a problem that names each cluster that it cannot have. */
    static FleetRecord claim(Snapshot snapshot, Fleet fleet) {
        FleetLog log = new FleetLog(snapshot);
        FleetRecord earlier = log.find(fleet.name()).orElseGet(() -> FleetRecord.none(fleet.name()));
        requireSameFleet(earlier, fleet.declaration());
        SourceDeclarations layout = snapshot.controls().layout();
        Map<String, String> owners = new HashMap<>();
        log.all().forEach(record -> record.sandboxes().forEach(name -> owners.put(name, record.name())));
        Set<String> clusters = new TreeSet<>(earlier.clusters());
        Set<String> sandboxes = new TreeSet<>(earlier.sandboxes());
        Faults faults = new Faults();
        for (int i = 0; i < fleet.clusters().size(); i++) {
            FleetManifest.Cluster cluster = fleet.clusters().get(i);
            Origin origin = fleet.declaration().document().below("/spec/clusters/" + i);
            String owner = owners.getOrDefault(cluster.name(), fleet.name());
            clusters.add(cluster.name());
            if (layout.isAuthored(cluster.name())) {
                sandboxes.remove(cluster.name());
            } else if (cluster.real()) {
                faults.add(origin.fault(
                        "/real",
                        "The cluster %s is real, but has no Environment. Commit %s/environment.yaml to the default branch, or leave 'real' out for a sandbox."
                                .formatted(cluster.name(), layout.environmentFolder(cluster.name()))));
            } else if (!owner.equals(fleet.name())) {
                faults.keep(origin.refuse(
                        ErrorCode.CONFLICT,
                        "/name",
                        "The cluster %s is a sandbox of the fleet %s. Give it another name, or author its Environment so that both can use it."
                                .formatted(cluster.name(), owner)));
            } else {
                sandboxes.add(cluster.name());
            }
        }
        faults.throwIfAny();
        return earlier.declaredBy(fleet.declaration()).in(clusters, sandboxes);
    }

    /** A new sandbox has no gate, so it must not come to stand for branches that something else has written or uses. */
    static void requireUnused(String sandbox, String fleet, Snapshot after, Caller caller) {
        caller.require(Role.SUBMITTER, Scope.of(after.project().name(), sandbox));
        DesiredState desired = after.environment(sandbox).desired();
        Optional<String> own = Optional.of(Fleet.partitionOf(fleet));
        if (contents(desired).anyMatch(id -> !desired.partitionOf(id).equals(own))) {
            throw new Problem(
                    ErrorCode.CONFLICT,
                    "The cluster %s has no Environment, but its branch holds desired state that is not the fleet's. Author its Environment again, or give the cluster another name."
                            .formatted(sandbox));
        }
    }

    static Stream<ResourceId> contents(DesiredState desired) {
        return Stream.of(Family.STACK_TEMPLATE, Family.STACK, Family.UNIT)
                .flatMap(family -> desired.select(IndexQuery.family(family)).stream());
    }

    private static void requireSameFleet(FleetRecord earlier, FleetDeclaration declaration) {
        SourcePaths root =
                new SourcePaths(declaration.paths().tree(), declaration.paths().revision(), "");
        if (!earlier.down()
                && earlier.file() != null
                && declaration.file() != null
                && !earlier.file().equals(declaration.file())
                && new Faults().attempt(() -> earlier.declaration(root)).isPresent()) {
            throw declaration
                    .document()
                    .refuse(
                            ErrorCode.CONFLICT,
                            "/metadata/name",
                            "The fleet %s is up from %s, which still declares it. Give this one another name, or remove that file."
                                    .formatted(earlier.name(), Wording.quote(earlier.file())));
        }
    }
}
