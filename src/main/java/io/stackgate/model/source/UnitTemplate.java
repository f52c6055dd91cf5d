package io.stackgate.model.source;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.binding.Default;
import io.stackgate.base.binding.Help;
import io.stackgate.base.binding.Nodes;
import io.stackgate.base.binding.ShapedBy;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.resource.ApiGroups;
import io.stackgate.model.resource.Name;
import io.stackgate.model.resource.NoDuplicates;
import io.stackgate.model.resource.TemplateShape;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** One Unit of a StackTemplate or, with its parameters filled in, of a Stack's structural projection. */
public record UnitTemplate(
        @ApiGroups.OfUnit String apiVersion,
        String kind,

        @Help("The Unit's spec. fromParameter may stand anywhere in it.") @ShapedBy(TemplateShape.WithParameters.class)
        ObjectNode spec,

        @Help("Units of this template that are reconciled first.") @Default("[]")
        List<@Name String> dependsOn) {

    public UnitTemplate {
        NoDuplicates.require(dependsOn, "dependsOn");
    }

    /** Digests do not depend on the order in which dependencies were written. */
    public static ObjectNode digestForm(Map<String, UnitTemplate> units) {
        ObjectNode form = Nodes.object();
        units.forEach((name, unit) -> form.set(
                name,
                Binder.write(new UnitTemplate(
                        unit.apiVersion,
                        unit.kind,
                        unit.spec,
                        unit.dependsOn.stream().sorted().toList()))));
        return form;
    }

    public UnitTemplate withSpec(ObjectNode other) {
        return new UnitTemplate(apiVersion, kind, other, dependsOn);
    }

    /** The same with its source, if it has one, at another commit or at none. */
    public UnitTemplate at(@Nullable Revision revision) {
        if (!(spec.get("source") instanceof ObjectNode source)) {
            return this;
        }
        ObjectNode moved = revision == null
                ? source.deepCopy().without("revision")
                : source.deepCopy().put("revision", revision.hex());
        return withSpec(Nodes.object().setAll(spec).set("source", moved));
    }

    public boolean hasSource() {
        return spec.hasNonNull("source");
    }

    /** In a structural projection, the commit that the Unit is built from. */
    public Optional<Revision> revision() {
        return Revision.parse(Nodes.text(spec.path("source").path("revision")));
    }
}
