package io.stackgate.resource;

import io.stackgate.binding.Nodes;
import io.stackgate.document.Digest;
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
