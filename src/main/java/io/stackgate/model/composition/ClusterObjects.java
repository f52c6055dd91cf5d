package io.stackgate.model.composition;

import static java.util.stream.Collectors.toSet;

import io.stackgate.base.binding.Nodes;
import io.stackgate.model.manifest.BuiltInKinds;
import io.stackgate.model.manifest.KubernetesObject;
import io.stackgate.model.manifest.KubernetesObject.Identity;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The objects that land on one cluster, in their order, and what they provide to each other. */
public final class ClusterObjects {
    /**
     * Whoever brings objects.
     *
     * @param namespace for those that name none, if it is known
     */
    public record Share(String component, String namespace, List<KubernetesObject> objects) {}

    /** A value that has yet to be filled in. */
    public record Placeholder(ClusterObject item, ScalarField field) {
        @Override
        public String toString() {
            return "%s %s/%s at %s"
                    .formatted(
                            item.component(),
                            item.object().kind(),
                            item.object().name(),
                            field.path());
        }
    }

    private final List<ClusterObject> items = new ArrayList<>();
    private final Map<Identity, List<ClusterObject>> holders = new LinkedHashMap<>();
    private final Map<Identity, List<CrdDefinition>> definitions = new LinkedHashMap<>();
    private final Set<String> definedGroups = new HashSet<>();
    private final Set<Identity> generated = new HashSet<>();
    private final Predicate<Identity> supplied;

    /** {@code supplied} tells which objects and kinds the cluster is known to have by other means. */
    public ClusterObjects(List<Share> shares, Predicate<Identity> supplied) {
        this.supplied = supplied;
        Set<Identity> clusterScoped = shares.stream()
                .flatMap(share -> share.objects.stream())
                .filter(object -> object.kind().equals("CustomResourceDefinition")
                        && Nodes.text(object.content().at("/spec/scope")).equals("Cluster"))
                .map(definition -> CrdDefinition.kindDefinedBy(definition.content()))
                .collect(toSet());
        for (int position = 0; position < shares.size(); position++) {
            Share share = shares.get(position);
            for (KubernetesObject object : share.objects) {
                Identity written = object.identity();
                boolean unscoped =
                        BuiltInKinds.isClusterScoped(written) || clusterScoped.contains(CrdDefinition.kindOf(written));
                String namespace = unscoped ? "" : object.namespace().isEmpty() ? share.namespace : object.namespace();
                add(new ClusterObject(
                        share.component,
                        position,
                        items.size(),
                        object,
                        new Identity(written.group(), written.kind(), namespace, written.name())));
            }
        }
    }

    public static ClusterObjects ofMembers(List<StackMember> members) {
        return new ClusterObjects(
                members.stream()
                        .map(member -> new Share(member.name(), "", member.objects()))
                        .toList(),
                object -> false);
    }

    public List<ClusterObject> items() {
        return Collections.unmodifiableList(items);
    }

    public Stream<ClusterObject> customResources() {
        return items.stream().filter(ClusterObject::isCustom);
    }

    public Stream<Placeholder> placeholders() {
        return items.stream()
                .flatMap(item -> ScalarField.find(item.object().content(), ResolvedBinding::isPlaceholder).stream()
                        .map(field -> new Placeholder(item, field)));
    }

    /** Every object, with all who claim it. */
    public Collection<List<ClusterObject>> claims() {
        return Collections.unmodifiableCollection(holders.values());
    }

    /** Of the claims to one object, the first of each component. More than one is a conflict. */
    public static List<ClusterObject> owners(List<ClusterObject> claims) {
        Map<Integer, ClusterObject> first = new LinkedHashMap<>();
        claims.forEach(claim -> first.putIfAbsent(claim.position(), claim));
        return List.copyOf(first.values());
    }

    /** The CRDs of an item's kind, one of which has to be there before it. */
    public List<ClusterObject> crdsOf(ClusterObject item) {
        return definitionsOf(item).stream().map(CrdDefinition::item).toList();
    }

    /** The same for its Namespace. */
    public List<ClusterObject> namespacesOf(ClusterObject item) {
        return item.namespace().map(this::holders).orElse(List.of());
    }

    /** The items in a namespace that no component creates. */
    public Stream<ClusterObject> inForeignNamespaces() {
        return items.stream()
                .filter(item ->
                        item.namespace().isPresent() && namespacesOf(item).isEmpty());
    }

    /** Whether a definition here serves the resource's version. */
    public boolean serves(ClusterObject resource) {
        return definitionsOf(resource).stream()
                .anyMatch(crd -> crd.servedVersions().contains(resource.version()));
    }

    public List<ClusterObject> holders(Identity object) {
        return holders.getOrDefault(object, List.of());
    }

    /** Whether the object will be there: brought here, made by a controller from what is, or the cluster's own. */
    public boolean provides(Identity object) {
        return holders.containsKey(object)
                || generated.contains(object)
                || BuiltIns.exists(object)
                || supplied.test(object);
    }

    /** Whether the cluster is known to serve a resource's kind by other means. */
    public boolean isKindSupplied(ClusterObject resource) {
        return supplied.test(CrdDefinition.kindOf(resource.identity()));
    }

    public Stream<CrdDefinition> definitions() {
        return definitions.values().stream().flatMap(List::stream);
    }

    public List<CrdDefinition> definitionsOf(ClusterObject resource) {
        return definitions.getOrDefault(CrdDefinition.kindOf(resource.identity()), List.of());
    }

    public boolean definesGroup(String group) {
        return definedGroups.contains(group);
    }

    /** The Secret that a well-known controller makes from an object. */
    public static Optional<Identity> secretMadeFrom(ClusterObject item) {
        String name;
        if (item.is("cert-manager.io", "Certificate")) {
            name = item.text("/spec/secretName");
        } else if (item.is("external-secrets.io", "ExternalSecret")) {
            name = item.at("/spec/target/name").asString(item.object().name());
        } else {
            name = item.is("bitnami.com", "SealedSecret") ? item.object().name() : "";
        }
        return name.isEmpty()
                ? Optional.empty()
                : Optional.of(BuiltIns.core("Secret", item.identity().namespace(), name));
    }

    private void add(ClusterObject item) {
        items.add(item);
        holders.computeIfAbsent(item.identity(), unused -> new ArrayList<>()).add(item);
        secretMadeFrom(item).ifPresent(generated::add);
        if (item.isDefinition()) {
            CrdDefinition definition = new CrdDefinition(item);
            definedGroups.add(definition.kind().group());
            definitions
                    .computeIfAbsent(definition.kind(), unused -> new ArrayList<>())
                    .add(definition);
        }
    }
}
