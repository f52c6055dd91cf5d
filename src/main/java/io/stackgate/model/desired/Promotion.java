package io.stackgate.model.desired;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.binding.Tag;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.resource.ApiGroups;
import io.stackgate.model.resource.NameOnlyMetadata;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** The three revisions from which a promotion built its target. It is named after its source environment. */
@Tag(field = "apiVersion", value = ApiGroups.CORE)
@Tag(field = "kind", value = "Promotion")
public record Promotion(NameOnlyMetadata metadata, Spec spec) {

    /** What was pinned. */
    public record Spec(Source source, Revision specificationRevision) {}

    /** The state of the source environment. */
    public record Source(
            String environment,
            String desiredRef,
            Revision desiredRevision,
            String observedRef,
            @Nullable Revision observedRevision) {}

    public static Promotion of(Source source, Revision specification) {
        return new Promotion(new NameOnlyMetadata(source.environment), new Spec(source, specification));
    }

    public Source source() {
        return spec.source;
    }

    public ObjectNode document() {
        return ApiGroups.withSchema(ApiGroups.CORE + "/Promotion", Binder.write(this));
    }
}
