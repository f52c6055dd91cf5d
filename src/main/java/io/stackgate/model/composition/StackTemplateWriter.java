package io.stackgate.model.composition;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Digest;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Wording;
import io.stackgate.model.manifest.KubernetesObject;
import io.stackgate.model.resource.ApiGroups;
import io.stackgate.model.resource.Name;
import io.stackgate.model.source.UnitTemplate;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Turns a composition's members into Unit templates. */
final class StackTemplateWriter {
    private static final int LONGEST_STEM = 54;

    private final Composition composition;
    private final boolean allowSecrets;
    private final List<StackMember> members;
    private final Map<String, List<ResolvedBinding>> wires;
    private final Map<String, Set<String>> upstreams;
    private final Map<String, Set<String>> providers = new HashMap<>();

    StackTemplateWriter(Composition composition, boolean allowSecrets) {
        this.composition = composition;
        this.allowSecrets = allowSecrets;
        members = composition.members().stream().filter(StackMember::isApplied).toList();
        wires = composition.wiring().wires().stream().collect(groupingBy(ResolvedBinding::component));
        upstreams = composition.wiring().wires().stream()
                .map(ResolvedBinding::upstream)
                .collect(groupingBy(CertifiedStackTemplate::parameterFor, toSet()));
        ClusterObjects pool = composition.applied();
        for (ClusterObject item : pool.items()) {
            Stream.concat(pool.crdsOf(item).stream(), pool.namespacesOf(item).stream())
                    .forEach(provider -> providers
                            .computeIfAbsent(item.component(), unused -> new HashSet<>())
                            .add(provider.component()));
        }
    }

    CertifiedStackTemplate write() {
        Faults faults = new Faults();
        Stream.concat(Stream.of(composition.name()), members.stream().map(StackMember::name))
                .filter(name -> !name.matches(Name.FORM))
                .forEach(name ->
                        faults.add(Fault.of(Wording.quote(name) + " cannot be the name of a Stack or a Unit, which is "
                                + Name.DESCRIPTION + ". Rename it in the manifest.")));
        faults.throwIfAny();
        Map<String, UnitTemplate> units = new LinkedHashMap<>();
        members.forEach(member -> units.put(
                member.name(),
                new UnitTemplate(ApiGroups.OWN_UNIT, CertifiedStackTemplate.KIND, spec(member), dependencies(member))));
        return new CertifiedStackTemplate(composition.name(), units);
    }

    private ObjectNode spec(StackMember member) {
        ObjectNode spec = Nodes.object();
        if (member.source().startsWith("oci://")) {
            spec.put("bundle", member.source());
        } else {
            spec.putObject("source").put("path", member.source().isEmpty() ? "." : member.source());
        }
        ArrayNode files = spec.putArray("files");
        member.files()
                .forEach(file -> files.addObject()
                        .put("path", file.path())
                        .put("digest", file.digest().value()));
        for (ResolvedBinding wire : wires.getOrDefault(member.name(), List.of())) {
            spec.withArrayProperty("bindings")
                    .addObject()
                    .set("place", Binder.write(wire.place()))
                    .set("value", reference(parameter(wire.upstream())))
                    .set(CertifiedStackTemplate.PROFILE_VALUE, wire.value());
        }
        if (allowSecrets && member.objects().stream().anyMatch(KubernetesObject::isSecret)) {
            spec.put("allowSecrets", true);
        }
        return spec.set(
                CertifiedStackTemplate.DELIVERY,
                reference(
                        member.plane() == null
                                ? CertifiedStackTemplate.DELIVERY
                                : CertifiedStackTemplate.DELIVERY + "-" + member.plane()));
    }

    /** The step before in the sequence, all of the plane before, and any earlier member whose CRD or Namespace it needs. */
    private List<String> dependencies(StackMember member) {
        List<StackMember> earlier = members.stream()
                .takeWhile(other -> !other.name().equals(member.name()))
                .toList();
        Optional<StackMember> lastStep = earlier.stream()
                .filter(other -> StackMember.SEQUENCE.compare(other, member) < 0)
                .max(StackMember.SEQUENCE);
        Optional<StackMember> lastPlane = earlier.stream()
                .filter(other -> other.plane() != member.plane())
                .max(StackMember.SEQUENCE);
        return earlier.stream()
                .filter(other -> lastStep.filter(last -> StackMember.SEQUENCE.compare(last, other) == 0)
                                .isPresent()
                        || lastPlane
                                .filter(last -> last.plane() == other.plane())
                                .isPresent()
                        || providers.getOrDefault(member.name(), Set.of()).contains(other.name()))
                .map(StackMember::name)
                .toList();
    }

    /** A name that two paths would share, or that is not allowed, is told apart by a digest of the path. */
    private String parameter(String upstream) {
        String plain = CertifiedStackTemplate.parameterFor(upstream);
        boolean usable = plain.matches(Name.FORM)
                && !plain.matches(CertifiedStackTemplate.DELIVERY + "(-mgmt|-workload)?")
                && upstreams.getOrDefault(plain, Set.of()).size() == 1;
        return usable
                ? plain
                : (plain.substring(0, Math.min(plain.length(), LONGEST_STEM)) + "-"
                                + Digest.of(upstream).hex().substring(0, 8))
                        .replaceFirst("^-", "");
    }

    private static ObjectNode reference(String parameter) {
        ObjectNode reference = Nodes.object();
        reference.putObject("fromParameter").put("name", parameter);
        return reference;
    }
}
