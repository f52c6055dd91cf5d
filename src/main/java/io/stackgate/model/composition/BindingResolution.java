package io.stackgate.model.composition;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Problem;
import io.stackgate.model.manifest.KubernetesObject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** A stack's bindings, each either wired from the platform profile to its place or named as a finding. */
public final class BindingResolution {
    static final String WITHOUT_VALUE = "binding-without-value";

    private final Optional<KubernetesObject> profile;
    private final List<Finding> unwired;
    private final Map<List<String>, ResolvedBinding> byPlace = new LinkedHashMap<>();

    BindingResolution(Optional<KubernetesObject> profile, List<ResolvedBinding> wires, List<Finding> unwired) {
        this.profile = profile;
        this.unwired = List.copyOf(unwired);
        wires.forEach(wire -> byPlace.put(keyOf(wire), wire));
    }

    static BindingResolution of(StackManifest.Bindings bindings, List<StackMember> members, ClusterObjects applied) {
        return new Linker(members, applied).link(bindings);
    }

    static BindingResolution together(List<BindingResolution> parts) {
        return new BindingResolution(
                Optional.empty(),
                parts.stream().flatMap(part -> part.wires().stream()).toList(),
                parts.stream().flatMap(part -> part.unwired.stream()).toList());
    }

    /** The one PlatformProfile of the hub plane. */
    public Optional<KubernetesObject> profile() {
        return profile;
    }

    public List<ResolvedBinding> wires() {
        return List.copyOf(byPlace.values());
    }

    public List<Finding> unwired() {
        return unwired;
    }

    /** Certifying only warns of a binding whose value the profile lacks, as ConfigHub does. Writing it would ship the literal. */
    public void requireValues() {
        List<Fault> faults = unwired.stream()
                .filter(finding -> finding.rule().equals(WITHOUT_VALUE))
                .map(Finding::fault)
                .toList();
        if (!faults.isEmpty()) {
            throw new Problem(ErrorCode.NOT_CERTIFIED, faults);
        }
    }

    public Optional<ResolvedBinding> into(ClusterObject item, String pointer) {
        return Optional.ofNullable(byPlace.get(keyOf(item, pointer)));
    }

    /** A warning for each binding that only passes a placeholder on. A cluster's own value may still replace that. */
    public List<Finding> undecided() {
        return byPlace.values().stream()
                .filter(wire -> ResolvedBinding.isPlaceholder(wire.value()))
                .map(wire -> Finding.about(
                                "placeholder-in-profile",
                                wire.component(),
                                "The binding '%s' of %s reads %s, which is itself a placeholder."
                                        .formatted(wire.field(), wire.component(), wire.upstream()),
                                "Give it a value in the profile, or for each cluster.")
                        .softened())
                .toList();
    }

    /** A finding for each placeholder that no binding fills. */
    public List<Finding> unfilled(ClusterObjects applied) {
        return applied.items().stream()
                .flatMap(item -> ScalarField.find(item.object().content(), ResolvedBinding::isPlaceholder).stream()
                        .filter(leaf -> into(item, leaf.pointer()).isEmpty())
                        .map(leaf -> Finding.fail(
                                        "unfilled-placeholder",
                                        item,
                                        "no binding fills the placeholder in %s %s/%s at %s"
                                                .formatted(
                                                        item.component(),
                                                        item.object().kind(),
                                                        item.object().name(),
                                                        leaf.path()),
                                        "Bind it to a value of the profile, or write the value there.")
                                .at(leaf.path())))
                .distinct()
                .toList();
    }

    BindingResolution renamed(UnaryOperator<String> component) {
        return new BindingResolution(
                profile,
                wires().stream()
                        .map(wire -> new ResolvedBinding(
                                component.apply(wire.component()),
                                wire.field(),
                                wire.upstream(),
                                wire.value(),
                                wire.place(),
                                wire.pointer()))
                        .toList(),
                unwired.stream()
                        .map(finding -> finding.in(component.apply(String.valueOf(finding.component()))))
                        .toList());
    }

    static List<String> keyOf(ClusterObject item, String pointer) {
        return List.of(item.component(), item.resourceType(), item.resourceName(), pointer);
    }

    static List<String> keyOf(ResolvedBinding wire) {
        return List.of(
                wire.component(), wire.place().resourceType(), wire.place().resourceName(), wire.pointer());
    }
}
