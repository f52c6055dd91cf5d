package io.stackgate.workflow.fleet;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.document.Digest;
import io.stackgate.base.document.JsonWriter;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.composition.CertifiedStackTemplate;
import io.stackgate.model.composition.Composition;
import io.stackgate.model.composition.Finding;
import io.stackgate.model.composition.certify.Certification;
import io.stackgate.model.composition.verdict.ArmedGate;
import io.stackgate.model.state.DesiredState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A fleet with every placement read: what each cluster is to have. */
final class Fleet {
    private final FleetDeclaration declaration;
    private final List<Placed> placements;
    private final Map<String, List<Deployment>> byCluster = new LinkedHashMap<>();
    private final Map<List<Composition>, Certification> certifications = new ConcurrentHashMap<>();

    /** One stack as one cluster is to have it. */
    record Deployment(
            FleetManifest.Cluster cluster,
            Composition composition,
            CertifiedStackTemplate base,
            @Nullable String team) {
        String stack() {
            return base.name();
        }
    }

    /**
     * One placement. Without waves, all of its clusters are one wave.
     *
     * @param gate its stack's, if that is armed. Judging may render charts, so it is done when first asked for
     */
    record Placed(String stack, List<String> waves, List<Deployment> deployments, Supplier<Optional<ArmedGate>> gate) {
        /** What stands for the base, by cluster. Most clusters share one. */
        Map<String, Digest> bases() {
            IdentityHashMap<CertifiedStackTemplate, Digest> digests = new IdentityHashMap<>();
            return deployments.stream()
                    .collect(toMap(
                            deployment -> deployment.cluster.name(),
                            deployment -> digests.computeIfAbsent(
                                    deployment.base, base -> Digest.of(JsonWriter.canonical(Binder.write(base))))));
        }

        private Optional<String> gateWarning() {
            try {
                return gate.get().flatMap(ArmedGate::refusal);
            } catch (Problem unusable) {
                return Optional.of("The gate of " + stack + " cannot be checked. " + unusable.detail());
            }
        }
    }

    Fleet(FleetDeclaration declaration, List<Placed> placements) {
        this.declaration = declaration;
        this.placements = placements;
        clusters().forEach(cluster -> byCluster.put(cluster.name(), new ArrayList<>()));
        placements.stream()
                .flatMap(placed -> placed.deployments.stream())
                .forEach(deployment ->
                        requireNonNull(byCluster.get(deployment.cluster.name())).add(deployment));
    }

    /** All that a fleet applies is in this partition, which is how it is known for the fleet's. */
    static String partitionOf(String fleet) {
        return "fleet-" + fleet;
    }

    String name() {
        return declaration.name();
    }

    FleetDeclaration declaration() {
        return declaration;
    }

    @Nullable
    Revision revision() {
        return declaration.paths().revision().orElse(null);
    }

    List<FleetManifest.Cluster> clusters() {
        return declaration.manifest().spec().clusters();
    }

    List<Placed> placements() {
        return placements;
    }

    List<Placed> placementsOf(String stack) {
        return placements.stream().filter(placed -> placed.stack.equals(stack)).toList();
    }

    /** Whether a cluster has an earlier base of a stack with waves, which only a rollout may change. */
    boolean awaitsItsWave(Deployment deployment, DesiredState desired) {
        return placementsOf(deployment.stack()).stream()
                        .anyMatch(placed -> !placed.waves.isEmpty()
                                && placed.deployments.stream()
                                        .anyMatch(each -> each.cluster.name().equals(deployment.cluster.name())))
                && !FleetSnapshot.behind(deployment, desired, name()).isEmpty();
    }

    /** Why a rollout of this fleet's stack is none of the other's, unless both deliver the same in the same order. */
    Optional<String> departureOf(Fleet other, String stack) {
        if (!route(stack).equals(other.route(stack))) {
            return Optional.of("The stack's clusters or waves have changed.");
        }
        return bases(stack).equals(other.bases(stack)) ? Optional.empty() : Optional.of("The base has moved.");
    }

    private Map<String, List<Object>> route(String stack) {
        Map<String, List<Object>> route = new HashMap<>();
        placementsOf(stack)
                .forEach(placed -> placed.deployments.stream()
                        .map(Deployment::cluster)
                        .forEach(cluster ->
                                route.put(cluster.name(), List.of(placed.waves, cluster.phase(), cluster.real()))));
        return route;
    }

    private Map<String, CertifiedStackTemplate> bases(String stack) {
        return placementsOf(stack).stream()
                .flatMap(placed -> placed.deployments.stream())
                .collect(toMap(deployment -> deployment.cluster.name(), Deployment::base));
    }

    /** In the order of their placements. */
    List<Deployment> on(String cluster) {
        return byCluster.getOrDefault(cluster, List.of());
    }

    /** Of all that lands on a cluster together. Clusters that get the same share one. */
    Optional<Certification> certification(String cluster) {
        List<Composition> stacks =
                on(cluster).stream().map(Deployment::composition).toList();
        return stacks.isEmpty()
                ? Optional.empty()
                : Optional.of(certifications.computeIfAbsent(
                        stacks, unused -> Certification.of(Composition.together(name(), stacks))));
    }

    void requireCertified() {
        record Members(boolean certified, List<Finding> findings) implements Problem.Members {}
        Map<Finding, List<String>> refusing = clustersBy(Finding::refuses);
        List<Fault> faults = refusing.entrySet().stream()
                .map(found -> found.getKey().fault().about("On " + Wording.list(found.getValue())))
                .toList();
        if (!faults.isEmpty()) {
            throw new Problem(
                    ErrorCode.NOT_CERTIFIED,
                    "The fleet %s is refused, for %s, and nothing was written. %s"
                            .formatted(name(), Wording.count(faults.size(), "finding"), faults.get(0)),
                    faults,
                    new Members(false, List.copyOf(refusing.keySet())));
        }
        placements.forEach(placed -> placed.deployments.forEach(
                deployment -> deployment.composition().wiring().requireValues()));
    }

    List<String> warnings() {
        Stream<String> ignored = Stream.ofNullable(declaration.manifest().spec().demoAging())
                .map(
                        unused ->
                                "demoAging is ignored: it scripts ConfigHub's own queries. The tiles follow from real operations.");
        Stream<String> gates = placements.stream()
                .flatMap(placed -> placed.gateWarning().stream())
                .distinct();
        Stream<String> findings = clustersBy(finding -> !finding.refuses()).entrySet().stream()
                .map(found -> "On " + Wording.list(found.getValue()) + ": "
                        + found.getKey().message());
        return Stream.of(ignored, gates, findings).flatMap(each -> each).toList();
    }

    private Map<Finding, List<String>> clustersBy(Predicate<Finding> wanted) {
        Map<Finding, List<String>> clusters = new LinkedHashMap<>();
        for (String cluster : byCluster.keySet()) {
            certification(cluster).stream()
                    .flatMap(Certification::findings)
                    .filter(wanted)
                    .forEach(finding -> clusters.computeIfAbsent(finding, unused -> new ArrayList<>())
                            .add(cluster));
        }
        return clusters;
    }
}
