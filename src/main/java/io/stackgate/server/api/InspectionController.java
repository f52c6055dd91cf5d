package io.stackgate.server.api;

import io.stackgate.base.tree.Revision;
import io.stackgate.model.diff.DiffPage;
import io.stackgate.model.state.UnitStatus;
import io.stackgate.project.EnvironmentState;
import io.stackgate.query.Counts;
import io.stackgate.query.Page;
import io.stackgate.query.Statuses;
import io.stackgate.query.Table;
import io.stackgate.query.history.Diffs;
import io.stackgate.query.history.HistoryEntry;
import io.stackgate.query.history.Lineage;
import io.stackgate.query.history.Timeline;
import io.stackgate.server.api.exchange.ApiContext;
import io.stackgate.server.api.exchange.DiffPaging;
import io.stackgate.server.api.exchange.Negotiated;
import io.stackgate.server.api.exchange.Paging;
import io.stackgate.server.api.exchange.Routes;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping(Routes.ENVIRONMENT)
@Tag(name = "Reading")
class InspectionController {
    record EnvironmentStatus(
            String environment,
            @Nullable Revision desiredRevision,
            @Nullable Revision observedRevision,
            Counts counts,
            List<UnitStatus> units,
            @Nullable String next) {}

    record HistoryList(List<HistoryEntry> items, @Nullable String next) {}

    @GetMapping("/status")
    @Operation(summary = "Get the state of each Unit, with the reason")
    ResponseEntity<Negotiated<EnvironmentStatus>> getStatus(
            ApiContext api,
            @RequestParam @Nullable String partition,
            @RequestParam UnitStatus.@Nullable Reconciliation state,
            @RequestParam @Nullable String search,
            @Valid @ParameterObject Paging paging,
            @ParameterObject PastStateParameters at) {
        EnvironmentState now = at.of(api);
        Page<UnitStatus> page =
                Statuses.page(now, new Statuses.Filter(partition, state, search), paging.after(), paging.size());
        EnvironmentStatus status = new EnvironmentStatus(
                api.environmentName(),
                now.desiredRevision().orElse(null),
                now.observedRevision().orElse(null),
                Statuses.counts(now),
                page.items(),
                page.next());
        return Negotiated.of(status, () -> table(page.items())).paged("after", page.next());
    }

    @GetMapping("/history")
    @Operation(summary = "List who changed what, when, why and approved by whom")
    ResponseEntity<Negotiated<HistoryList>> getHistory(ApiContext api, @Valid @ParameterObject Paging paging) {
        Page<HistoryEntry> page = api.project()
                .read(snapshot -> Timeline.WHOLE.page(
                        snapshot.environment(api.environmentName()), paging.after(), paging.size()));
        return Negotiated.of(new HistoryList(page.items(), page.next()), () -> HistoryEntry.table(page.items()))
                .paged("after", page.next());
    }

    @GetMapping("/diff")
    @Operation(summary = "Compare two desired revisions; by default the head with its parent")
    ResponseEntity<Negotiated<DiffPage>> getDiff(
            ApiContext api,
            @RequestParam @Nullable String from,
            @RequestParam @Nullable String to,
            @Valid @ParameterObject DiffPaging paging) {
        return paging.reply(
                api.project().read(snapshot -> Diffs.between(snapshot.environment(api.environmentName()), from, to)));
    }

    @GetMapping("/lineage/{*address}")
    @Operation(summary = "Trace a Unit or an artifact back to the Receipt and source commit that first produced it")
    Negotiated<Lineage> getLineage(
            ApiContext api, @PathVariable String address, @ParameterObject PastStateParameters at) {
        Lineage lineage = Lineage.of(at.of(api), Routes.address(address));
        return Negotiated.of(lineage, lineage::table);
    }

    private static Table table(List<UnitStatus> units) {
        return Table.of(
                List.of("NAME", "KIND", "PARTITION", "OBSERVATION", "RECONCILIATION", "REASON"),
                units,
                unit -> Stream.of(
                        unit.address(),
                        unit.kind(),
                        unit.partition(),
                        unit.observation(),
                        unit.reconciliation(),
                        unit.reason()));
    }
}
