package io.stackgate.model.composition;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Digest;
import io.stackgate.base.document.JsonWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** A stack with every component read: what the checks judge. */
public final class Composition {
    private final String name;
    private final List<StackMember> members;
    private final Map<String, StackMember> byName = new HashMap<>();
    private final StackManifest.Bindings bindings;
    private final ClusterObjects applied;
    private final BindingResolution wiring;

    private Composition(
            String name,
            List<StackMember> members,
            StackManifest.Bindings bindings,
            Function<ClusterObjects, BindingResolution> wire) {
        this.name = name;
        this.members = members;
        members.forEach(member -> byName.putIfAbsent(member.name(), member));
        this.bindings = bindings;
        this.applied = ClusterObjects.ofMembers(
                members.stream().filter(StackMember::isApplied).toList());
        this.wiring = wire.apply(applied);
    }

    public static Composition of(StackManifest manifest, List<StackMember> members) {
        List<StackMember> sequence =
                members.stream().sorted(StackMember.SEQUENCE).toList();
        StackManifest.Bindings bindings = manifest.spec().bindings();
        return new Composition(
                manifest.name(), sequence, bindings, applied -> new Linker(sequence, applied).link(bindings));
    }

    /** What several stacks deliver to one cluster, one after the other. Each component is called stack/component. */
    public static Composition together(String name, List<Composition> stacks) {
        List<StackMember> members = stacks.stream()
                .flatMap(stack -> stack.members.stream()
                        .filter(StackMember::isApplied)
                        .map(member -> member.named(stack.qualified(member.name()))))
                .toList();
        BindingResolution wiring = BindingResolution.together(stacks.stream()
                .map(stack -> stack.wiring.renamed(stack::qualified))
                .toList());
        return new Composition(name, members, new StackManifest.Bindings(List.of(), List.of()), applied -> wiring);
    }

    public String name() {
        return name;
    }

    /** In the order of delivery. */
    public List<StackMember> members() {
        return members;
    }

    public StackMember member(ClusterObject item) {
        return requireNonNull(byName.get(item.component()));
    }

    /** The objects that reach a cluster. */
    public ClusterObjects applied() {
        return applied;
    }

    public BindingResolution wiring() {
        return wiring;
    }

    /** With duplicates, and with the hub's. */
    public int objectCount() {
        return members.stream().mapToInt(member -> member.objects().size()).sum();
    }

    /** Covers the members and what the manifest means, so neither comments nor layout nor paths change it. */
    public Digest digest() {
        ObjectNode meaning = Nodes.object().put("compositionDigestVersion", 1).put("name", name);
        ArrayNode listed = meaning.putArray("members");
        members.forEach(member -> listed.addObject()
                .put("name", member.name())
                .put("plane", Objects.toString(member.plane(), null))
                .put("order", requireNonNullElse(member.order(), 0))
                .put("authored", member.form() == StackMember.Form.AUTHORED)
                .put("digest", member.digest().value())
                .set(
                        "files",
                        Nodes.strings(member.files().stream()
                                .map(StackMember.File::digest)
                                .toList())));
        List<String> links = Stream.concat(bindings.pathBindings().stream(), bindings.envBindings().stream())
                .map(binding -> JsonWriter.canonical(Binder.write(binding)))
                .sorted()
                .toList();
        return Digest.of(meaning.set("bindings", Nodes.strings(links)));
    }

    private String qualified(String component) {
        return component.equals(name) ? name : name + "/" + component;
    }
}
