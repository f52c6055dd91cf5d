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
import java.util.stream.Stream;

/** A stack's bindings, each either wired from the platform profile to its place or named as a finding. */
public final class BindingResolution {
    static final String WITHOUT_VALUE = "binding-without-value";

    /** A value inside one object. */
    record Place(List<String> target, String pointer) {}

    private final Optional<KubernetesObject> profile;
    private final List<Finding> unwired;
    private final Map<Place, ResolvedBinding> byPlace = new LinkedHashMap<>();

    BindingResolution(Optional<KubernetesObject> profile, List<ResolvedBinding> wires, List<Finding> unwired) {
        this.profile = profile;
        this.unwired = List.copyOf(unwired);
        wires.forEach(wire -> byPlace.put(new Place(wire.target(), wire.pointer()), wire));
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
        return Optional.ofNullable(byPlace.get(new Place(item.target(), pointer)));
    }

    /** Each binding that is not wired, as {@code ofUnwired} grades it, and each placeholder that stays. */
    public Stream<Finding> findings(ClusterObjects applied, UnaryOperator<Finding> ofUnwired) {
        return Stream.of(unwired.stream().map(ofUnwired), undecided(), unfilled(applied))
                .flatMap(found -> found);
    }

    /** A warning for each binding that only passes a placeholder on. A cluster's own value may still replace that. */
    private Stream<Finding> undecided() {
        return byPlace.values().stream()
                .filter(wire -> ResolvedBinding.isPlaceholder(wire.value()))
                .map(wire -> Finding.about(
                                "placeholder-in-profile",
                                wire.component(),
                                "The binding '%s' of %s reads %s, which is itself a placeholder."
                                        .formatted(wire.field(), wire.component(), wire.upstream()),
                                "Give it a value in the profile, or for each cluster.")
                        .softened());
    }

    private Stream<Finding> unfilled(ClusterObjects applied) {
        String remedy = "Bind it to a value of the profile, or write the value there.";
        return applied.placeholders()
                .filter(open -> into(open.item(), open.field().pointer()).isEmpty())
                .map(open -> Finding.fail(
                                "unfilled-placeholder",
                                open.item(),
                                "no binding fills the placeholder in " + open,
                                remedy)
                        .at(open.field().path()));
    }

    BindingResolution renamed(UnaryOperator<String> component) {
        return new BindingResolution(
                profile,
                wires().stream()
                        .map(wire -> wire.in(component.apply(wire.component())))
                        .toList(),
                unwired.stream()
                        .map(finding -> finding.in(component.apply(String.valueOf(finding.component()))))
                        .toList());
    }
}
