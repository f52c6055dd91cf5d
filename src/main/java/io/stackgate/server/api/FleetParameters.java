package io.stackgate.server.api;

import io.stackgate.server.api.exchange.ApiContext;
import io.stackgate.workflow.fleet.FleetSelector;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** How a request names a fleet, unless its manifest is the body. */
public record FleetParameters(
        @Schema(description = "The path of its manifest in the repository, or the name of one in fleets/.") @Nullable
        String file,

        @Schema(description = "The name of a fleet that is up.") @Nullable
        String name,

        @Schema(
                description =
                        "The commit, branch or tag in which paths are looked up. Default: the default branch's head.")
        @Nullable
        String revision) {

    FleetSelector of(ApiContext api) {
        return new FleetSelector(file, api.manifest(file != null || name != null), name, revision);
    }
}
