package io.stackgate.server.api;

import io.stackgate.server.api.exchange.ApiContext;
import io.stackgate.workflow.assembly.ManifestRequest;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** How a request names a manifest, unless that is its body. */
public record ManifestParameters(
        @Schema(description = "Its path in the repository, or its name.") @Nullable
        String file,

        @Schema(
                description =
                        "The commit, branch or tag in which paths are looked up. Default: the default branch's head.")
        @Nullable
        String revision,

        @Schema(description = "A published stack: oci://<repository>@sha256:<digest>.") @Nullable
        String index) {

    ManifestRequest of(ApiContext api) {
        return new ManifestRequest(file, api.manifest(file != null || index != null), index, revision);
    }
}
