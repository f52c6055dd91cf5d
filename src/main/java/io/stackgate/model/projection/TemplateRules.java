package io.stackgate.model.projection;

import static java.util.Objects.requireNonNull;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.binding.Nodes;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Origin;
import io.stackgate.base.problem.Wording;
import io.stackgate.model.desired.Expansion;
import io.stackgate.model.resource.Dependencies;
import io.stackgate.model.resource.Parameter;
import io.stackgate.model.source.AuthoredTemplate;
import io.stackgate.model.source.UnitTemplate;
import io.stackgate.model.state.Catalog;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** What can be checked of a template before any Stack fills it in. */
final class TemplateRules {
    private TemplateRules() {}

    static void check(AuthoredTemplate.Content content, Origin document, Catalog catalog) {
        Faults faults = new Faults();
        Map<String, UnitTemplate> units = content.unitTemplates();
        List<String> declared =
                content.parameters().stream().map(Parameter::name).toList();
        units.forEach((name, unit) -> {
            Origin origin = document.below("/spec/unitTemplates/" + name);
            faults.check(() -> Binder.checkDraft(
                    unit.spec(),
                    catalog.kind(unit.apiVersion(), unit.kind(), origin).authored(),
                    origin.below("/spec"),
                    node -> Expansion.parameterAt(node).isPresent()));
            checkParameters(unit.spec(), declared, origin.below("/spec"), faults);
            for (String needed : unit.dependsOn()) {
                if (!units.containsKey(needed)) {
                    faults.add(origin.fault(
                            "/dependsOn/" + unit.dependsOn().indexOf(needed),
                            "The template has no Unit '%s' to depend on. %s"
                                    .formatted(needed, Wording.choices(needed, units.keySet()))));
                }
            }
        });
        List<String> cycle = Dependencies.cycle(
                units.keySet(), name -> requireNonNull(units.get(name)).dependsOn());
        if (!cycle.isEmpty()) {
            faults.add(document.fault(
                    "/spec/unitTemplates/" + cycle.get(0) + "/dependsOn",
                    "The Units depend on each other in a cycle: " + Dependencies.describe(cycle)
                            + ". Remove one of these dependencies."));
        }
        faults.throwIfAny();
    }

    private static void checkParameters(JsonNode node, List<String> declared, Origin origin, Faults faults) {
        Expansion.parameterAt(node)
                .filter(name -> !declared.contains(name))
                .ifPresent(name -> faults.add(origin.fault(
                        "/fromParameter/name",
                        "The template declares no parameter '%s'. %s"
                                .formatted(name, Wording.choices(name, declared)))));
        node.properties()
                .forEach(field -> checkParameters(
                        field.getValue(), declared, origin.below(Nodes.pointer("", field.getKey())), faults));
        for (int i = 0; node.isArray() && i < node.size(); i++) {
            checkParameters(node.get(i), declared, origin.below("/" + i), faults);
        }
    }
}
