package io.stackgate.model.desired;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Digest;
import io.stackgate.model.resource.Name;
import io.stackgate.model.resource.Uid;
import io.stackgate.model.source.UnitTemplate;
import java.util.Map;

/** The Units that a Stack calls for: its template with the parameters filled in, and other references still open. */
public record StructuralProjection(Identity identity, Map<@Name String, UnitTemplate> units) {

    /** What the projection was made from, and the digest of all that. */
    public record Identity(
            Uid stackUid,
            Uid templateUid,
            Digest templateContentDigest,
            Digest projectionContextDigest,
            Digest projectionDigest) {}

    public static StructuralProjection of(
            Uid stack, Stack.TemplateRef template, Digest context, Map<String, UnitTemplate> units) {
        Digest digest = Digest.of(Nodes.object()
                .put("stackUid", stack.value())
                .put("templateUid", template.uid().value())
                .put("templateContentDigest", template.contentDigest().value())
                .put("projectionContextDigest", context.value())
                .set("units", UnitTemplate.digestForm(units)));
        return new StructuralProjection(
                new Identity(stack, template.uid(), template.contentDigest(), context, digest), units);
    }
}
