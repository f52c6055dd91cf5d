package io.stackgate.server.api;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.problem.Problem;
import io.stackgate.query.Page;
import io.stackgate.query.audit.AuditEvent;
import io.stackgate.query.audit.AuditFilter;
import io.stackgate.query.audit.AuditTrail;
import io.stackgate.server.api.exchange.ApiContext;
import io.stackgate.server.api.exchange.Negotiated;
import io.stackgate.server.api.exchange.Paging;
import io.stackgate.server.api.exchange.Routes;
import io.swagger.v3.oas.annotations.Hidden;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping(Routes.PROJECT + "/audit")
@Tag(name = "Reviewing")
record AuditController(AuditTrail trail) {
    record AuditList(List<AuditEvent> items, @Nullable String next) {}

    record AuditOptions(
            @Schema(description = "The first day or time that counts, such as 2030-01-01.") @Nullable
            String since,

            @Schema(description = "The last day that counts, or the first time that does not.") @Nullable
            String until,

            @Schema(description = "A person's name or id.") @Nullable
            String person,

            @Schema(description = "Only in this environment.") @Nullable
            String environment,

            @Schema(description = "Only what concerns this App.") @Nullable
            String app,

            @Schema(description = "Only what concerns this Stack or direct Unit.") @Nullable
            String stack,

            @Schema(description = "Such as approve, stop or hotfix. Repeatable.") @Nullable
            List<String> type) {}

    @GetMapping
    @Operation(summary = "List who did what, newest first. With Accept: text/csv it is CSV")
    ResponseEntity<Negotiated<AuditList>> listAuditEvents(
            ApiContext api, @ParameterObject AuditOptions options, @Valid @ParameterObject Paging paging) {
        Page<AuditEvent> page = find(api, options, paging);
        return Negotiated.of(new AuditList(page.items(), page.next()), () -> AuditEvent.table(page.items()))
                .paged("after", page.next());
    }

    @Hidden
    @GetMapping(produces = "text/csv;charset=UTF-8")
    ResponseEntity<String> asCsv(
            ApiContext api, @ParameterObject AuditOptions options, @Valid @ParameterObject Paging paging) {
        ResponseEntity<Negotiated<AuditList>> reply = listAuditEvents(api, options, paging);
        return ResponseEntity.ok()
                .headers(reply.getHeaders())
                .body(AuditEvent.csv(requireNonNull(reply.getBody()).value().items()));
    }

    private Page<AuditEvent> find(ApiContext api, AuditOptions options, Paging paging) {
        if (options.app != null && options.stack != null) {
            throw Problem.badRequest("Give app or stack, and not both.");
        }
        AuditFilter filter = AuditFilter.of(
                options.since,
                options.until,
                options.person,
                options.environment,
                options.app != null ? options.app : options.stack,
                requireNonNullElse(options.type, List.of()));
        return trail.page(api.project().recent().project(), filter, paging.after(), paging.size());
    }
}
