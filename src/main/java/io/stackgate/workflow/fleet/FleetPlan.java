package io.stackgate.workflow.fleet;

import io.stackgate.base.document.Digest;
import io.stackgate.model.composition.DeliveryPhase;
import io.stackgate.model.composition.Finding;
import io.stackgate.model.composition.StackMember;
import io.stackgate.model.composition.certify.Certification;
import io.stackgate.model.resource.Address;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A fleet expanded into its matrix of components and clusters. Hub components are in neither. */
public record FleetPlan(
        String name,
        boolean certified,
        List<PlannedCluster> clusters,
        List<PlannedComponent> components,
        List<PlannedDeployment> deployments,
        List<String> warnings) {

    /**
     * One cluster.
     *
     * @param sandbox whether its Environment is one that the fleet records
     * @param findings of all that lands on it together
     */
    public record PlannedCluster(
            String name,
            boolean real,
            boolean sandbox,
            @Nullable String phase,
            List<Finding> findings) {}

    /** One component. */
    public record PlannedComponent(
            String name,
            String stack,
            @Nullable DeliveryPhase plane,
            @Nullable String team) {}

    /** One component on one cluster, and the Unit that it is there. */
    public record PlannedDeployment(String component, String stack, String cluster, Address unit, Digest digest) {}

    static FleetPlan of(Fleet fleet, FleetRecord record) {
        List<PlannedCluster> clusters = fleet.clusters().stream()
                .map(cluster -> new PlannedCluster(
                        cluster.name(),
                        cluster.real(),
                        record.sandboxes().contains(cluster.name()),
                        cluster.phase().orElse(null),
                        fleet.certification(cluster.name()).stream()
                                .flatMap(Certification::findings)
                                .toList()))
                .toList();
        Map<Address, PlannedComponent> components = new LinkedHashMap<>();
        List<PlannedDeployment> deployments = new ArrayList<>();
        for (Fleet.Placed placed : fleet.placements()) {
            for (Fleet.Deployment deployment : placed.deployments()) {
                deployment.composition().members().stream()
                        .filter(StackMember::isApplied)
                        .forEach(member -> {
                            Address unit = Address.of(placed.stack(), member.name());
                            components.putIfAbsent(
                                    unit,
                                    new PlannedComponent(
                                            member.name(), placed.stack(), member.plane(), deployment.team()));
                            deployments.add(new PlannedDeployment(
                                    member.name(),
                                    placed.stack(),
                                    deployment.cluster().name(),
                                    unit,
                                    member.digest()));
                        });
            }
        }
        boolean certified =
                clusters.stream().flatMap(cluster -> cluster.findings.stream()).noneMatch(Finding::refuses);
        return new FleetPlan(
                fleet.name(), certified, clusters, List.copyOf(components.values()), deployments, fleet.warnings());
    }
}
