package io.stackgate.workflow.fleet;

import io.stackgate.base.binding.Default;
import io.stackgate.base.binding.Help;
import io.stackgate.base.binding.Matches;
import io.stackgate.base.binding.Tag;
import io.stackgate.base.document.Document;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Origin;
import io.stackgate.base.problem.Wording;
import io.stackgate.model.composition.NonBlankText;
import io.stackgate.model.composition.StackManifest;
import io.stackgate.model.resource.Name;
import io.stackgate.model.resource.NoDuplicates;
import io.stackgate.outside.oci.PinnedReference;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** ConfigHub's fleet manifest: clusters, and the stacks and apps that are placed on them. */
@Tag(field = "apiVersion", value = StackManifest.API)
@Tag(field = "kind", value = "Fleet")
public record FleetManifest(Title metadata, Spec spec) {
    static final String EVERY_CLUSTER = "*";

    /** Short enough to be part of a partition's name. */
    public record Title(
            @Matches(
                    regex = "[a-z0-9][a-z0-9-]{0,56}",
                    description =
                            "a name of up to 57 lower-case letters, digits and dashes that does not start with a dash")
            String name) {}

    /** The clusters and the placements. */
    public record Spec(
            @Nullable String description,
            @Nullable String owner,
            List<Cluster> clusters,
            @Default("[]") List<Placement> placements,

            @Help("Accepted and ignored: it scripts ConfigHub's own queries.") @Nullable
            JsonNode demoAging) {
        public Spec {
            NoDuplicates.require(clusters.stream().map(Cluster::name).toList(), "clusters");
        }
    }

    /** An Environment of the same name. */
    public record Cluster(
            @Name String name,

            @Help("Whether it is a live cluster, whose Environment must be authored.") @Default("false")
            boolean real,

            @Help("The label phase says which wave it is in.") @Default("{}")
            Map<String, String> labels,

            @Help("Values that replace the profile's on this cluster, such as region.") @Default("{}")
            ObjectNode values) {

        Optional<String> phase() {
            return Optional.ofNullable(labels.get("phase"));
        }
    }

    /** A stack or an app, on some of the clusters. */
    public record Placement(
            @Help("Names of clusters, or '*' for all.") List<String> clusters,
            @Nullable @NonBlankText String team,

            @Help("Phases, in the order in which a change reaches them.") @Default("[]")
            List<@NonBlankText String> waves,

            @Help("A stack's name, its path, or a published index by digest.") @Nullable @NonBlankText
            String stack,

            @Help("The name of a stack of one component, which authored or bundle gives.") @Nullable @Name
            String app,

            @Nullable @NonBlankText String authored,
            @Nullable @StackManifest.PinnedUri String bundle,
            @Nullable @NonBlankText String receipt,

            @Help("Whether Secrets may be committed to desired state.") @Default("false")
            boolean allowSecrets) {
        public Placement {
            long sources = Stream.of(authored, bundle).filter(Objects::nonNull).count();
            if ((stack == null) == (app == null)
                    || sources != (app == null ? 0 : 1)
                    || (receipt != null && bundle == null)) {
                throw new IllegalArgumentException(
                        "A placement has either 'stack', or 'app' with 'authored', or 'app' with 'bundle' and its 'receipt'. Keep one of the three.");
            }
            if (stack != null
                    && stack.startsWith(PinnedReference.SCHEME)
                    && PinnedReference.ofUri(stack).isEmpty()) {
                throw new IllegalArgumentException("The stack " + Wording.quote(stack)
                        + " is named by a tag, which can move. Pin it as oci://<repository>@sha256:<digest>.");
            }
            if (clusters.isEmpty()) {
                throw new IllegalArgumentException("'clusters' is empty. Name at least one, or remove the placement.");
            }
            NoDuplicates.require(waves, "waves");
        }
    }

    /** Reads a manifest, and checks all of it that needs no other file. */
    static FleetManifest read(Document document) {
        FleetManifest manifest = document.as(FleetManifest.class);
        Faults faults = new Faults();
        List<Placement> placements = manifest.spec.placements;
        for (int i = 0; i < placements.size(); i++) {
            manifest.check(placements.get(i), document.below("/spec/placements/" + i), faults);
        }
        faults.throwIfAny();
        return manifest;
    }

    public String name() {
        return metadata.name;
    }

    List<Cluster> clustersOf(Placement placement) {
        return spec.clusters.stream()
                .filter(cluster ->
                        placement.clusters.contains(EVERY_CLUSTER) || placement.clusters.contains(cluster.name))
                .toList();
    }

    private void check(Placement placement, Origin origin, Faults faults) {
        List<String> known = spec.clusters.stream().map(Cluster::name).toList();
        placement.clusters.stream()
                .filter(name -> !name.equals(EVERY_CLUSTER) && !known.contains(name))
                .forEach(name -> faults.add(origin.fault(
                        "/clusters/" + placement.clusters.indexOf(name),
                        "The fleet has no cluster " + Wording.quote(name) + ". " + Wording.choices(name, known))));
        if (placement.waves.isEmpty()) {
            return;
        }
        List<Cluster> placed = clustersOf(placement);
        placed.stream()
                .filter(cluster ->
                        cluster.phase().filter(placement.waves::contains).isEmpty())
                .forEach(cluster -> faults.add(origin.fault(
                        "/waves",
                        "The waves leave out the cluster %s, whose labels.phase is %s. Give it one of them, or add its phase to the waves."
                                .formatted(
                                        cluster.name,
                                        cluster.phase().map(Wording::quote).orElse("not set")))));
        placement.waves.stream()
                .filter(wave ->
                        placed.stream().noneMatch(cluster -> cluster.phase().equals(Optional.of(wave))))
                .forEach(wave -> faults.add(origin.fault(
                        "/waves/" + placement.waves.indexOf(wave),
                        "No placed cluster has the phase " + Wording.quote(wave)
                                + ". Remove the wave, or label a cluster with it.")));
    }
}
