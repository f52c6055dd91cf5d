package io.stackgate.model.desired;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.binding.Tag;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.resource.Api;
import io.stackgate.model.resource.Named;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** The three revisions from which a promotion built its target. It is named after its source environment. */
@Tag(field = "apiVersion", value = Api.CORE)
@Tag(field = "kind", value = "Promotion")
public record Promotion(Named metadata, Spec spec) {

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
        return new Promotion(new Named(source.environment), new Spec(source, specification));
    }

    public Source source() {
        return spec.source;
    }

    public ObjectNode document() {
        return Api.withSchema(Api.CORE + "/Promotion", Binder.write(this));
    }
}
