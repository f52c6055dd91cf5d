package io.stackgate.workflow.write;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.tree.Oid;
import io.stackgate.base.tree.Tree;
import io.stackgate.base.tree.TreeIndex;
import io.stackgate.model.composition.ClusterObject;
import io.stackgate.model.composition.ClusterObjects;
import io.stackgate.model.composition.CrdDefinition;
import io.stackgate.model.composition.Finding;
import io.stackgate.model.composition.HookSecrets;
import io.stackgate.model.composition.verdict.RequiredObject;
import io.stackgate.model.composition.verdict.Verdict;
import io.stackgate.model.manifest.KubernetesObject;
import io.stackgate.model.manifest.KubernetesObject.Identity;
import io.stackgate.model.manifest.Manifests;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.Plane;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.resource.Stored;
import io.stackgate.model.state.DesiredState;
import io.stackgate.project.CacheKey;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Project;
import io.stackgate.project.policy.Policy;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/**
 * Certifies a change of desired state: what is wrong with the environment's objects afterwards that was not before.
 * Only the Units that the change can have a bearing on are read, and each cluster is judged apart.
 */
@Component
public final class Certifier {
    private static final long CACHED_BYTES = 8L << 20;

    /** What a Unit has to do with an object, or with a kind, of one cluster. */
    private record Stake(String cluster, boolean provides, Identity subject) {
        Stake providers() {
            return new Stake(cluster, true, subject);
        }

        Stake users() {
            return new Stake(cluster, false, subject);
        }
    }

    /** A Unit's rendered objects, and where they go. */
    private record Shipment(String cluster, ClusterObjects.Share share) {
        /** A custom resource is filed without its namespace, since only its CRD knows whether it has one. */
        Stream<Stake> stakes() {
            Stream<Stake> made = HookSecrets.madeBy(share).map(secret -> new Stake(cluster, true, secret));
            return Stream.concat(
                    made,
                    new ClusterObjects(List.of(share), object -> false)
                            .items().stream().flatMap(item -> {
                                Identity own = item.identity();
                                Stream<Identity> provided = Stream.of(
                                                Optional.of(
                                                        item.isCustom()
                                                                ? new Identity(own.group(), own.kind(), "", own.name())
                                                                : own),
                                                Optional.of(item)
                                                        .filter(ClusterObject::isDefinition)
                                                        .map(definition -> new CrdDefinition(definition).kind()),
                                                ClusterObjects.secretMadeFrom(item))
                                        .flatMap(Optional::stream);
                                Stream<Identity> used = Stream.concat(
                                        RequiredObject.of(item).stream().map(RequiredObject::target),
                                        item.isCustom() ? Stream.of(CrdDefinition.kindOf(own)) : Stream.empty());
                                return Stream.concat(
                                        provided.map(subject -> new Stake(cluster, true, subject)),
                                        used.map(subject -> new Stake(cluster, false, subject)));
                            }));
        }
    }

    /** What a refusal for new findings has beside its faults. */
    public record Refused(List<Finding> findings) implements Problem.Members {}

    private record Parsed(List<KubernetesObject> objects, int size) {}

    private static final CacheKey<TreeIndex<Stake, Address>> INDEX = new CacheKey<>();
    private final Cache<Oid, Parsed> payloads = Caffeine.newBuilder()
            .maximumWeight(CACHED_BYTES)
            .weigher((Oid id, Parsed parsed) -> parsed.size)
            .softValues()
            .executor(Runnable::run)
            .build();

    /** The rules, the reply and every view of a Change ask the same. */
    private record Question(Project project, Oid before, Oid after, Policy.Spec policy) {}

    private final Cache<Question, List<Finding>> answers =
            Caffeine.newBuilder().maximumSize(256).executor(Runnable::run).build();

    public List<Finding> newFindings(EnvironmentState base, DesiredState result) {
        return answers.get(
                new Question(
                        base.project(),
                        base.desired().tree().id(),
                        result.tree().id(),
                        base.environment().policy()),
                unused -> certify(base, result));
    }

    private List<Finding> certify(EnvironmentState base, DesiredState result) {
        DesiredState before = base.desired();
        Set<Address> changed = before.changedIn(result).stream()
                .filter(id -> id.family() == Family.UNIT)
                .map(ResourceId::address)
                .collect(toSet());
        Set<Stake> reach = Stream.of(before, result)
                .flatMap(state -> stakes(state, changed))
                .filter(Stake::provides)
                .flatMap(stake -> Stream.of(stake.providers(), stake.users()))
                .collect(toSet());
        Set<Address> affected = new TreeSet<>(changed);
        affected.addAll(holders(base, before, reach));
        List<String> known =
                findings(base, before, affected).stream().map(Finding::key).toList();
        return Finding.beyond(known, findings(base, result, affected));
    }

    /** How a Change's {@code blockedBy} puts a finding that the Policy refuses. */
    public static String refusing(Finding finding) {
        return finding.fault().about("The Policy refuses a new finding").toString();
    }

    /** Those of the given Units alone, judged among all that provide or claim the same. */
    private List<Finding> findings(EnvironmentState base, DesiredState state, Set<Address> units) {
        Set<Address> company = new TreeSet<>(units);
        company.addAll(
                holders(base, state, stakes(state, units).map(Stake::providers).collect(toSet())));
        Set<String> judged = units.stream().map(Address::value).collect(toSet());
        return company.stream()
                .flatMap(address -> shipment(state, address).stream())
                .collect(groupingBy(Shipment::cluster, TreeMap::new, mapping(Shipment::share, toList())))
                .values()
                .stream()
                .flatMap(shares -> {
                    Set<Identity> made =
                            shares.stream().flatMap(HookSecrets::madeBy).collect(toSet());
                    return Verdict.findingsIn(new ClusterObjects(
                                    shares,
                                    object -> made.contains(object)
                                            || base.environment().policy().supplies(object)))
                            .stream();
                })
                .filter(finding -> judged.contains(finding.component()))
                .toList();
    }

    private Set<Address> holders(EnvironmentState base, DesiredState state, Set<Stake> stakes) {
        TreeIndex<Stake, Address> index =
                base.caches().get(INDEX, () -> newIndex(state.at(state.tree().cleared())));
        return index.findAll(state.tree(), stakes);
    }

    private TreeIndex<Stake, Address> newIndex(DesiredState any) {
        return new TreeIndex<>(
                path -> ResourceId.at(Plane.DESIRED, path)
                        .filter(id -> id.family() == Family.UNIT)
                        .map(ResourceId::address),
                (tree, address) -> stakes(any.at(tree), Set.of(address)).collect(toSet()));
    }

    private Stream<Stake> stakes(DesiredState state, Set<Address> units) {
        return units.stream()
                .flatMap(address -> shipment(state, address).stream())
                .flatMap(Shipment::stakes);
    }

    private Optional<Shipment> shipment(DesiredState state, Address address) {
        return state.unit(address)
                .map(Stored::value)
                .filter(unit -> !unit.isDeleting())
                .flatMap(unit -> unit.spec().destination())
                .map(destination -> new Shipment(
                        destination.cluster(),
                        new ClusterObjects.Share(
                                address.value(), destination.namespace(), objects(state.payload(address)))));
    }

    private List<KubernetesObject> objects(Tree payload) {
        return payloads.get(
                        payload.id(),
                        unused -> new Parsed(Manifests.read(payload), (int) payload.leaves().stream()
                                .mapToLong(payload::size)
                                .sum()))
                .objects;
    }
}
