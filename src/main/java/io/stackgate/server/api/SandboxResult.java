package io.stackgate.server.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.stackgate.base.document.Digest;
import io.stackgate.model.composition.DestinationlessRender;
import io.stackgate.workflow.assembly.Publisher;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The render, or where it was pushed. One type for both, since a generated client could not tell two apart. */
@JsonInclude(JsonInclude.Include.NON_NULL)
record SandboxResult(
        String name,
        int objectCount,
        List<String> hubObjects,
        @Schema(description = "Only without out.") @Nullable List<DestinationlessRender.Summary> components,

        @Schema(description = "Only without out: the objects, in the order of delivery.") @Nullable
        String yaml,

        @Schema(description = "Only with out: oci://<repository>@<digest>.") @Nullable
        String release,

        @Schema(description = "Only with out.") @Nullable Digest digest,
        @Schema(description = "Only with out.") @Nullable String tag,

        @Schema(description = "Only with out: the digest that publishing the same stack gives.") @Nullable
        Digest indexDigest) {
    static SandboxResult of(DestinationlessRender sandbox) {
        return new SandboxResult(
                sandbox.name(),
                sandbox.objectCount(),
                sandbox.hubObjects(),
                sandbox.components(),
                sandbox.yaml(),
                null,
                null,
                null,
                null);
    }

    static SandboxResult of(Publisher.Released released) {
        return new SandboxResult(
                released.name(),
                released.objectCount(),
                released.hubObjects(),
                null,
                null,
                released.release(),
                released.digest(),
                released.tag(),
                released.indexDigest());
    }
}
