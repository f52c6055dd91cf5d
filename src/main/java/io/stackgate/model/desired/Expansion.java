package io.stackgate.model.desired;

import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.binding.Nodes;
import io.stackgate.base.binding.ShapedBy;
import io.stackgate.base.document.WrittenSizeLimit;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Origin;
import io.stackgate.base.problem.Wording;
import io.stackgate.model.resource.Parameter;
import io.stackgate.model.resource.TemplateShape;
import io.stackgate.model.source.AuthoredStack;
import io.stackgate.model.source.UnitTemplate;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Fills a template in for one Stack. */
public final class Expansion {
    /** A value may hold references, and digests cover those in the spelling that reading the stored Stack gives them. */
    private record Values(
            @ShapedBy(TemplateShape.WithParameters.class) ObjectNode parameters) {}

    private Expansion() {}

    /**
     * The selected Units with their parameters replaced, and each source at its exact commit.
     *
     * @param origin the Stack's document
     */
    public static Map<String, UnitTemplate> of(StackTemplate template, AuthoredStack.Spec stack, Origin origin) {
        Faults faults = new Faults();
        checkParameters(template, stack.parameters(), origin.below("/spec/parameters"), faults);
        checkSelection(template, requireNonNullElse(stack.units(), List.of()), origin.below("/spec/units"), faults);
        faults.throwIfAny();
        ObjectNode values = Binder.read(
                        Nodes.object().set("parameters", stack.parameters()), Values.class, origin.below("/spec"))
                .parameters();
        Map<String, UnitTemplate> units = new LinkedHashMap<>();
        // The Stack's document will hold them all.
        WrittenSizeLimit growth = new WrittenSizeLimit();
        template.spec().unitTemplates().forEach((name, unit) -> {
            if (stack.units() == null || stack.units().contains(name)) {
                ObjectNode spec = (ObjectNode) fill(unit.spec(), values);
                growth.add(spec);
                units.put(name, atRevision(unit.withSpec(spec), template));
            }
        });
        return units;
    }

    /** The parameter that a node of a template stands for. */
    public static Optional<String> parameterAt(JsonNode node) {
        return Optional.ofNullable(node.get("fromParameter")).map(reference -> Nodes.text(reference.path("name")));
    }

    /** A parameter that is not given stays as it is written. */
    public static JsonNode fill(JsonNode node, ObjectNode parameters) {
        return parameterAt(node)
                .map(parameters::get)
                .orElseGet(() -> Nodes.map(node, (key, member) -> fill(member, parameters)));
    }

    private static UnitTemplate atRevision(UnitTemplate unit, StackTemplate template) {
        return unit.spec().path("source").hasNonNull("revision")
                ? unit
                : template.revision().map(unit::at).orElse(unit);
    }

    private static void checkParameters(StackTemplate template, ObjectNode given, Origin origin, Faults faults) {
        Set<String> declared = new LinkedHashSet<>();
        for (Parameter parameter : template.spec().parameters()) {
            declared.add(parameter.name());
            JsonNode value = given.get(parameter.name());
            String type = Binder.word(parameter.type());
            if (value == null) {
                faults.add(origin.fault(
                        "",
                        "The parameter '%s' is missing. %s needs it, of type %s."
                                .formatted(parameter.name(), template.id(), type)));
            } else if (!parameter.type().accepts(value)) {
                boolean quotable = parameter.type() == Parameter.Type.STRING && (value.isNumber() || value.isBoolean());
                faults.add(origin.fault(
                        "/" + parameter.name(),
                        "The parameter '%s' must be of type %s, but is %s.%s"
                                .formatted(
                                        parameter.name(),
                                        type,
                                        Nodes.describe(value),
                                        quotable ? " Put it in quotes." : "")));
            }
        }
        for (String name : given.propertyNames()) {
            if (!declared.contains(name)) {
                faults.add(origin.fault(
                        Nodes.pointer("", name),
                        "%s declares no parameter %s. %s"
                                .formatted(template.id(), Wording.quote(name), Wording.choices(name, declared))));
            }
        }
    }

    private static void checkSelection(StackTemplate template, List<String> selected, Origin origin, Faults faults) {
        Map<String, UnitTemplate> known = template.spec().unitTemplates();
        for (int i = 0; i < selected.size(); i++) {
            String name = selected.get(i);
            UnitTemplate unit = known.get(name);
            if (unit == null) {
                faults.add(origin.fault(
                        "/" + i,
                        "%s has no Unit '%s'. %s"
                                .formatted(template.id(), name, Wording.choices(name, known.keySet()))));
                continue;
            }
            List<String> omitted = unit.dependsOn().stream()
                    .filter(needed -> !selected.contains(needed))
                    .toList();
            if (!omitted.isEmpty()) {
                faults.add(origin.fault(
                        "/" + i,
                        "The Unit '%s' depends on %s. Add that to 'units'.".formatted(name, Wording.list(omitted))));
            }
        }
    }
}
