package io.stackgate.model.source;

import static java.util.Comparator.comparing;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.binding.Default;
import io.stackgate.base.binding.Help;
import io.stackgate.base.binding.Nodes;
import io.stackgate.base.binding.Tag;
import io.stackgate.base.document.Digest;
import io.stackgate.model.resource.ApiGroups;
import io.stackgate.model.resource.Name;
import io.stackgate.model.resource.NameOnlyMetadata;
import io.stackgate.model.resource.NoDuplicates;
import io.stackgate.model.resource.Parameter;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** A StackTemplate as people write it: its content, or where to get it. */
@Tag(field = "apiVersion", value = ApiGroups.CORE)
@Tag(field = "kind", value = "StackTemplate")
public record AuthoredTemplate(NameOnlyMetadata metadata, Spec spec) {

    /** Inline, or selected from elsewhere. */
    public sealed interface Spec permits Content, Selector {}

    /** What a template says, wherever it came from. */
    public record Content(
            @Help("The values that each Stack must give.") @Default("[]")
            List<Parameter> parameters,

            @Help("The Units of each Stack, by name.") Map<@Name String, UnitTemplate> unitTemplates)
            implements Spec {

        public Content {
            check(parameters, unitTemplates);
        }

        public static void check(List<Parameter> parameters, Map<String, UnitTemplate> unitTemplates) {
            NoDuplicates.require(parameters.stream().map(Parameter::name).toList(), "parameters");
            if (unitTemplates.isEmpty()) {
                throw new IllegalArgumentException("'unitTemplates' is empty. Add at least one Unit.");
            }
        }

        /** The digest of the meaning, which neither layout nor order changes. */
        public Digest digest() {
            ObjectNode form = Nodes.object().set("unitTemplates", UnitTemplate.digestForm(unitTemplates));
            ArrayNode sorted = form.putArray("parameters");
            parameters.stream()
                    .sorted(comparing(Parameter::name))
                    .map(Binder::write)
                    .forEach(sorted::add);
            return Digest.of(form);
        }
    }

    /** A template that is kept elsewhere. */
    public record Selector(
            @Help("Where the template is acquired from.") Acquisition.Selected source) implements Spec {}
}
