package io.stackgate.model.composition;

import static java.util.stream.Collectors.toCollection;

import io.stackgate.model.desired.Expansion;
import io.stackgate.model.resource.Name;
import io.stackgate.model.source.UnitTemplate;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A certified stack in the terms of desired state: a StackTemplate with a Component for each applied member, and the
 * profile's bound values as its parameters. It names no destination, and its sources no commit yet.
 */
public record CertifiedStackTemplate(@Name String name, Map<@Name String, UnitTemplate> units) {
    public static final String KIND = "Component";

    /** The parameter that says how components without a plane are delivered. Each plane has its own, such as {@code delivery-mgmt}. */
    public static final String DELIVERY = "delivery";

    static final String PROFILE_VALUE = "profileValue";

    public static CertifiedStackTemplate of(Composition composition, boolean allowSecrets) {
        return new StackTemplateWriter(composition, allowSecrets).write();
    }

    /** The parameter for a path of the profile: {@code spec.gpuAMIAlias} is {@code gpu-ami-alias}. */
    public static String parameterFor(String upstream) {
        return upstream.replaceFirst("^spec\\.", "")
                .replaceAll("(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", "-")
                .toLowerCase(Locale.ROOT)
                .replaceAll("~1|[^a-z0-9]+", "-")
                .replaceAll("^-+|-+$", "");
    }

    /** What the profile says for each parameter. */
    public SortedMap<String, JsonNode> values() {
        SortedMap<String, JsonNode> values = new TreeMap<>();
        bindings()
                .forEach(binding -> Expansion.parameterAt(binding.path("value"))
                        .ifPresent(parameter -> values.put(parameter, binding.path(PROFILE_VALUE))));
        return values;
    }

    public SortedSet<String> deliveries() {
        return units.values().stream()
                .flatMap(unit -> Expansion.parameterAt(unit.spec().path(DELIVERY)).stream())
                .collect(toCollection(TreeSet::new));
    }

    /** The base as it would be if the profile had these values. Those for parameters that it does not have are passed over. */
    public CertifiedStackTemplate with(Map<String, JsonNode> values) {
        Map<String, UnitTemplate> copies = new LinkedHashMap<>();
        units.forEach((unit, template) ->
                copies.put(unit, template.withSpec(template.spec().deepCopy())));
        CertifiedStackTemplate other = new CertifiedStackTemplate(name, copies);
        other.bindings()
                .forEach(binding -> Expansion.parameterAt(binding.path("value"))
                        .map(values::get)
                        .ifPresent(value -> ((ObjectNode) binding).set(PROFILE_VALUE, value)));
        return other;
    }

    /** The Units that a stored template lacks, has too many, or has otherwise. The commit that content is taken from does not count. */
    public SortedSet<String> differingIn(Map<String, UnitTemplate> stored) {
        return Stream.concat(units.keySet().stream(), stored.keySet().stream())
                .filter(unit -> !Objects.equals(
                        units.get(unit),
                        Optional.ofNullable(stored.get(unit))
                                .map(template -> template.at(null))
                                .orElse(null)))
                .collect(toCollection(TreeSet::new));
    }

    private Stream<JsonNode> bindings() {
        return units.values().stream()
                .flatMap(unit -> unit.spec().path("bindings").valueStream());
    }
}
