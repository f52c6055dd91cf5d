package io.stackgate.server.api.exchange;

import static java.util.Objects.requireNonNullElse;

import io.stackgate.model.diff.Diff;
import io.stackgate.model.diff.DiffPage;
import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;

/** Which resources of a diff to give. */
public record DiffPaging(
        @Schema(description = "Resources on a page.", defaultValue = "100") @Min(1) @Max(10_000) @Nullable
        Integer limit,

        @Schema(description = "Resources to skip.", defaultValue = "0") @Min(0) @Nullable
        Integer offset) {

    public ResponseEntity<Negotiated<DiffPage>> reply(Diff diff) {
        DiffPage page =
                DiffPage.of(diff, requireNonNullElse(offset, 0), requireNonNullElse(limit, DiffPage.DEFAULT_SIZE));
        int end = page.offset() + page.resources().size();
        return Negotiated.of(page, page::text).paged("offset", end < page.total() ? end : null);
    }
}
