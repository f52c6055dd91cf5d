package io.stackgate.workflow.fleet;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Digest;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Origin;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.composition.CertifiedStackTemplate;
import io.stackgate.model.composition.Composition;
import io.stackgate.model.composition.ResolvedBinding;
import io.stackgate.model.composition.StackManifest;
import io.stackgate.outside.oci.PinnedReference;
import io.stackgate.project.Project;
import io.stackgate.project.Snapshot;
import io.stackgate.workflow.assembly.Assembler;
import io.stackgate.workflow.assembly.Assembly;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.util.function.SingletonSupplier;
import tools.jackson.databind.JsonNode;

/** Reads what a fleet places. A commit and a digest never change, so a fleet is read once for each commit. */
@Component
final class FleetReader {
    private static final int CACHED = 16;

    private record Key(
            Project project,
            Optional<Revision> revision,
            @Nullable String file,
            Digest manifest) {}

    private record Read(Composition composition, CertifiedStackTemplate base) {}

    private final Assembler assembler;
    private final Cache<Key, Fleet> fleets = Caffeine.newBuilder()
            .maximumSize(CACHED)
            .softValues()
            .executor(Runnable::run)
            .build();

    FleetReader(Assembler assembler) {
        this.assembler = assembler;
    }

    Fleet read(Snapshot snapshot, FleetSelector name) {
        Project project = snapshot.project();
        FleetDeclaration declaration = name.declaration(snapshot);
        Key key = new Key(
                project,
                declaration.paths().revision(),
                declaration.file(),
                Digest.of(declaration.document().file().bytes()));
        Fleet fleet = fleets.getIfPresent(key);
        if (fleet == null) {
            fleet = expand(project, declaration);
            fleets.put(key, fleet);
        }
        return fleet;
    }

    private Fleet expand(Project project, FleetDeclaration declaration) {
        Faults faults = new Faults();
        List<Fleet.Placed> placed = new ArrayList<>();
        Set<List<String>> taken = new HashSet<>();
        List<FleetManifest.Placement> placements = declaration.manifest().spec().placements();
        for (int i = 0; i < placements.size(); i++) {
            Origin origin = declaration.document().below("/spec/placements/" + i);
            try {
                Fleet.Placed one = place(project, declaration, placements.get(i), origin);
                placed.add(one);
                one.deployments().stream()
                        .map(deployment -> deployment.cluster().name())
                        .filter(cluster -> !taken.add(List.of(cluster, one.stack())))
                        .forEach(cluster -> faults.add(origin.fault(
                                "",
                                one.stack() + " is placed on " + cluster
                                        + " twice. Take the cluster out of one placement.")));
            } catch (Problem problem) {
                faults.keep(problem.placed(origin, ""));
            }
        }
        faults.throwIfAny();
        Fleet fleet = new Fleet(declaration, placed);
        checkValues(fleet, faults);
        faults.throwIfAny();
        return fleet;
    }

    private Fleet.Placed place(
            Project project, FleetDeclaration declaration, FleetManifest.Placement placement, Origin origin) {
        Assembly usual = assemble(project, declaration, placement, origin);
        Function<Assembly, Read> read = assembly -> new Read(
                assembly.composition(), CertifiedStackTemplate.of(assembly.composition(), placement.allowSecrets()));
        Read shared = read.apply(usual);
        List<Fleet.Deployment> deployments = declaration.manifest().clustersOf(placement).stream()
                .map(cluster -> {
                    Read own = hasVariant(usual, placement, cluster.name())
                            ? read.apply(assembler.named(
                                    project, requireNonNull(placement.stack()), declaration.paths(), cluster.name()))
                            : shared;
                    return new Fleet.Deployment(
                            cluster,
                            own.composition,
                            cluster.values().isEmpty() ? own.base : own.base.with(valuesOf(cluster)),
                            placement.team());
                })
                .toList();
        if (shared.base.units().isEmpty()) {
            usual.certify().require();
        }
        return new Fleet.Placed(
                shared.base.name(), placement.waves(), deployments, SingletonSupplier.of(usual::armedGate));
    }

    private Assembly assemble(
            Project project, FleetDeclaration declaration, FleetManifest.Placement placement, Origin origin) {
        String stack = placement.stack();
        if (stack == null) {
            StackManifest.Entry entry = new StackManifest.Entry(
                    requireNonNull(placement.app()),
                    null,
                    null,
                    placement.bundle(),
                    placement.receipt(),
                    null,
                    placement.authored(),
                    List.of());
            return assembler.single(project, entry, declaration.document(), origin, declaration.paths());
        }
        return stack.startsWith(PinnedReference.SCHEME)
                ? assembler.published(project, stack, declaration.paths())
                : assembler.named(project, stack, declaration.paths(), null);
    }

    private static boolean hasVariant(Assembly stack, FleetManifest.Placement placement, String cluster) {
        return !String.valueOf(placement.stack()).startsWith(PinnedReference.SCHEME)
                && stack.manifest().spec().components().stream()
                        .anyMatch(entry -> !entry.on(cluster).equals(entry));
    }

    private static void checkValues(Fleet fleet, Faults faults) {
        for (int i = 0; i < fleet.clusters().size(); i++) {
            FleetManifest.Cluster cluster = fleet.clusters().get(i);
            Origin origin = fleet.declaration().document().below("/spec/clusters/" + i + "/values");
            Set<String> given = new HashSet<>();
            cluster.values()
                    .forEachEntry((name, value) -> (given.add(CertifiedStackTemplate.parameterFor(name))
                                    ? objection(name, value, fleet.on(cluster.name()))
                                    : Optional.of("The value " + Wording.quote(name)
                                            + " is given twice, under two spellings. Keep one."))
                            .ifPresent(reason -> faults.add(origin.fault(Nodes.pointer("", name), reason))));
        }
    }

    /** A value that nothing reads is most likely misspelt, and would leave the cluster with the profile's. */
    private static Optional<String> objection(String name, JsonNode value, List<Fleet.Deployment> placed) {
        List<ResolvedBinding> wires = placed.stream()
                .flatMap(deployment -> deployment.composition().wiring().wires().stream())
                .toList();
        Set<String> known = placed.stream()
                .flatMap(deployment -> deployment.base().values().keySet().stream())
                .collect(toCollection(TreeSet::new));
        if (!placed.isEmpty() && !known.contains(CertifiedStackTemplate.parameterFor(name))) {
            return Optional.of("No binding on this cluster reads a value " + Wording.quote(name) + ". "
                    + Wording.choices(name, known));
        }
        if (!value.isString() && !value.isIntegralNumber() && !value.isBoolean()) {
            return Optional.of(
                    "A value is a string, an integer or a boolean. Quote it, or name one item of a list, such as zones.0.");
        }
        return wires.stream()
                .filter(wire -> CertifiedStackTemplate.parameterFor(wire.upstream())
                        .equals(CertifiedStackTemplate.parameterFor(name)))
                .map(ResolvedBinding::value)
                .filter(like -> !ResolvedBinding.isPlaceholder(like) && like.getNodeType() != value.getNodeType())
                .findFirst()
                .map(like -> "%s must be %s, as it is in the profile, but is %s."
                        .formatted(Wording.quote(name), Nodes.describe(like), Nodes.describe(value)));
    }

    private static Map<String, JsonNode> valuesOf(FleetManifest.Cluster cluster) {
        Map<String, JsonNode> values = new HashMap<>();
        cluster.values().forEachEntry((name, value) -> values.put(CertifiedStackTemplate.parameterFor(name), value));
        return values;
    }
}
