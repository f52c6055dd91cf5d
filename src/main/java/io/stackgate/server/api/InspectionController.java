package io.stackgate.server.api;

import io.stackgate.base.tree.Revision;
import io.stackgate.model.diff.DiffPage;
import io.stackgate.model.state.UnitStatus;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Projects;
import io.stackgate.project.roles.Caller;
import io.stackgate.query.Counts;
import io.stackgate.query.Page;
import io.stackgate.query.Statuses;
import io.stackgate.query.history.HistoryEntry;
import io.stackgate.query.history.Lineage;
import io.stackgate.query.history.RevisionComparison;
import io.stackgate.query.history.Timeline;
import io.stackgate.server.api.exchange.DiffPaging;
import io.stackgate.server.api.exchange.Negotiated;
import io.stackgate.server.api.exchange.Paging;
import io.stackgate.server.api.exchange.Routes;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.ResponseEntity;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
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

    private final Projects projects;
    private final Statuses statuses;

    InspectionController(Projects projects, Statuses statuses) {
        this.projects = projects;
        this.statuses = statuses;
    }

    @GetMapping("/status")
    @Operation(summary = "Get the state of each Unit, with the reason")
    ResponseEntity<Negotiated<EnvironmentStatus>> getStatus(
            @PathVariable String project,
            @PathVariable String env,
            @RequestParam(required = false) @Nullable String partition,
            @RequestParam(required = false) UnitStatus.@Nullable Reconciliation state,
            @RequestParam(required = false) @Nullable String search,
            @Valid @ParameterObject Paging paging,
            @ParameterObject PastStateParameters at,
            @AuthenticationPrincipal Caller caller) {
        EnvironmentState now = at.of(projects.get(project, caller), env);
        Page<UnitStatus> page =
                statuses.page(now, new Statuses.Filter(partition, state, search), paging.after(), paging.size());
        EnvironmentStatus status = new EnvironmentStatus(
                env,
                now.desiredRevision().orElse(null),
                now.observedRevision().orElse(null),
                statuses.counts(now),
                page.items(),
                page.next());
        return Negotiated.of(status, () -> Statuses.table(page.items())).paged("after", page.next());
    }

    @GetMapping("/history")
    @Operation(summary = "List who changed what, when, why and approved by whom")
    ResponseEntity<Negotiated<HistoryList>> getHistory(
            @PathVariable String project,
            @PathVariable String env,
            @Valid @ParameterObject Paging paging,
            @AuthenticationPrincipal Caller caller) {
        Page<HistoryEntry> page = projects.get(project, caller)
                .read(snapshot -> Timeline.WHOLE.page(snapshot.environment(env), paging.after(), paging.size()));
        return Negotiated.of(new HistoryList(page.items(), page.next()), () -> HistoryEntry.table(page.items()))
                .paged("after", page.next());
    }

    @GetMapping("/diff")
    @Operation(summary = "Compare two desired revisions; by default the head with its parent")
    ResponseEntity<Negotiated<DiffPage>> getDiff(
            @PathVariable String project,
            @PathVariable String env,
            @RequestParam(required = false) @Nullable String from,
            @RequestParam(required = false) @Nullable String to,
            @Valid @ParameterObject DiffPaging paging,
            @AuthenticationPrincipal Caller caller) {
        return paging.reply(projects.get(project, caller)
                .read(snapshot -> RevisionComparison.of(snapshot.environment(env), from, to)));
    }

    @GetMapping("/lineage/{*address}")
    @Operation(summary = "Trace a Unit or an artifact back to the Receipt and source commit that first produced it")
    Negotiated<Lineage> getLineage(
            @PathVariable String project,
            @PathVariable String env,
            @PathVariable String address,
            @ParameterObject PastStateParameters at,
            @AuthenticationPrincipal Caller caller) {
        Lineage lineage = Lineage.of(at.of(projects.get(project, caller), env), Routes.address(address));
        return Negotiated.of(lineage, lineage::table);
    }
}
