package io.stackgate.server.api.exchange;

import static java.util.Objects.requireNonNullElse;

import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import org.jspecify.annotations.Nullable;

/** Which page of a list to give. */
public record Paging(
        @Schema(description = "Items on a page.", defaultValue = "100") @Min(1) @Max(10_000) @Nullable
        Integer limit,

        @Schema(description = "Where the page starts, from the Link header of the page before.") @Nullable
        String after) {

    public int size() {
        return requireNonNullElse(limit, 100);
    }
}
