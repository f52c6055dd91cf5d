package io.stackgate.model.desired;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.binding.Default;
import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Digest;
import io.stackgate.model.resource.ApiGroups;
import io.stackgate.model.resource.Name;
import io.stackgate.model.resource.Uid;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import tools.jackson.databind.node.ObjectNode;

/** The Units of a Stack that are live, each bound to its exact content and to the projection that made it. */
public record ActiveProjection(
        Digest sourceProjectionDigest,
        Digest projectionContextDigest,
        Map<@Name String, Binding> units,
        Digest projectionDigest) {

    /** One live Unit. While it waits for evidence it stays bound to an earlier projection than its Stack's. */
    public record Binding(
            @ApiGroups.OfUnit String apiVersion,
            String kind,
            String name,
            Uid uid,
            Digest desiredDigest,
            Digest sourceProjectionDigest,
            Digest projectionContextDigest,
            @Default("[]") List<String> dependsOn) {

        public static Binding of(Unit unit, StructuralProjection.Identity projection, List<String> dependsOn) {
            return new Binding(
                    unit.kind().apiVersion(),
                    unit.kind().name(),
                    unit.name(),
                    unit.metadata().uid(),
                    unit.bindingDigest(),
                    projection.projectionDigest(),
                    projection.projectionContextDigest(),
                    dependsOn);
        }
    }

    public static ActiveProjection of(Digest projection, Digest context, Map<String, Binding> units) {
        ObjectNode form = Nodes.object()
                .put("sourceProjectionDigest", projection.value())
                .put("projectionContextDigest", context.value());
        ObjectNode bindings = form.putObject("units");
        units.forEach((name, binding) -> bindings.set(
                name, Binder.write(binding).set("dependsOn", Nodes.strings(new TreeSet<>(binding.dependsOn)))));
        return new ActiveProjection(projection, context, units, Digest.of(form));
    }
}
