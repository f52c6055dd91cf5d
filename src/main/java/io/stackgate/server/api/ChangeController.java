package io.stackgate.server.api;

import io.stackgate.model.diff.DiffPage;
import io.stackgate.outside.git.CommitMessage;
import io.stackgate.project.Project;
import io.stackgate.project.Snapshot;
import io.stackgate.query.Page;
import io.stackgate.query.Table;
import io.stackgate.server.api.exchange.ApiContext;
import io.stackgate.server.api.exchange.DiffPaging;
import io.stackgate.server.api.exchange.Negotiated;
import io.stackgate.server.api.exchange.Paging;
import io.stackgate.server.api.exchange.ReplyHeader;
import io.stackgate.server.api.exchange.Routes;
import io.stackgate.workflow.review.Change;
import io.stackgate.workflow.review.ChangeState;
import io.stackgate.workflow.review.Changes;
import io.stackgate.workflow.review.Reviews;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Size;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping(Routes.PROJECT + "/changes")
@Tag(name = "Reviewing")
record ChangeController(Changes changes, Reviews reviews) {

    record ChangeList(List<Change> items, @Nullable String next) {}

    @GetMapping
    @Operation(summary = "List Changes, newest first")
    ResponseEntity<Negotiated<ChangeList>> listChanges(
            ApiContext api,
            @RequestParam @Nullable List<ChangeState> state,
            @RequestParam @Nullable String environment,
            @Valid @ParameterObject Paging paging) {
        Set<ChangeState> states =
                state == null || state.isEmpty() ? EnumSet.allOf(ChangeState.class) : new HashSet<>(state);
        Snapshot snapshot = api.project().recent();
        Changes.requireReadable(snapshot);
        Page<Change> page = Page.of(
                changes.list(snapshot, states, environment, paging.after(), api.caller()), paging.size(), Change::id);
        return Negotiated.of(new ChangeList(page.items(), page.next()), () -> table(page.items()))
                .paged("after", page.next());
    }

    @GetMapping("/{id}")
    @Operation(summary = "Get a Change, with what blocks it and what the caller may do")
    Negotiated<Change> getChange(ApiContext api, @PathVariable String id) {
        return reply(changes.get(api.project(), id, api.caller()));
    }

    @GetMapping("/{id}/diff")
    @Operation(summary = "Get exactly what a Change changes")
    ResponseEntity<Negotiated<DiffPage>> getChangeDiff(
            ApiContext api,
            @PathVariable String id,
            @RequestParam @Nullable String revision,
            @Valid @ParameterObject DiffPaging paging) {
        Project found = api.project();
        Change change = changes.get(found, id, api.caller());
        if (revision != null) {
            Reviews.requireRevision(change.revision(), revision);
        }
        ResponseEntity<Negotiated<DiffPage>> page = paging.reply(changes.diff(found, change));
        return ResponseEntity.ok()
                .headers(page.getHeaders())
                .header(ReplyHeader.REVISION.field, change.revision().hex())
                .body(page.getBody());
    }

    @PostMapping("/{id}/approve")
    @Operation(summary = "Approve the candidate that the reviewer has seen; the last approval lands it")
    Negotiated<Change> approveChange(
            ApiContext api,
            @PathVariable String id,
            @RequestParam String revision,
            @RequestParam @Size(max = CommitMessage.LONGEST_BODY) @Nullable String comment,
            @RequestParam @Size(max = CommitMessage.LONGEST_BODY) @Nullable String overrideFreeze) {
        return reply(reviews.approve(api.project(), id, api.caller(), revision, comment, overrideFreeze));
    }

    @PostMapping("/{id}/override-freeze")
    @Operation(summary = "As an admin, let a Change land in the freeze or the stop that is in force")
    Negotiated<Change> overrideFreezeForChange(
            ApiContext api,
            @PathVariable String id,
            @RequestParam String revision,
            @RequestParam @NotBlank @Size(max = CommitMessage.LONGEST_BODY) String reason) {
        return reply(reviews.overrideFreeze(api.project(), id, api.caller(), revision, reason));
    }

    @PostMapping("/{id}/reject")
    @Operation(summary = "Reject a Change, which ends it")
    Negotiated<Change> rejectChange(
            ApiContext api,
            @PathVariable String id,
            @RequestParam @Nullable String revision,
            @RequestParam @Size(max = CommitMessage.LONGEST_BODY) @Nullable String comment) {
        return reply(reviews.reject(api.project(), id, api.caller(), revision, comment));
    }

    @PostMapping("/{id}/withdraw")
    @Operation(summary = "Withdraw one's own Change")
    Negotiated<Change> withdrawChange(
            ApiContext api,
            @PathVariable String id,
            @RequestParam @Size(max = CommitMessage.LONGEST_BODY) @Nullable String comment) {
        return reply(reviews.withdraw(api.project(), id, api.caller(), comment));
    }

    @PostMapping("/{id}/refresh")
    @Operation(summary = "Work a Change's request out again on the current state")
    Negotiated<Change> refreshChange(ApiContext api, @PathVariable String id) {
        return reply(reviews.refresh(api.project(), id, api.caller()));
    }

    private static Negotiated<Change> reply(Change change) {
        return Negotiated.of(change, () -> table(List.of(change)));
    }

    private static Table table(List<Change> items) {
        return Table.of(
                List.of("ID", "STATE", "ENVIRONMENT", "SUBMITTER", "REVISION", "SUBJECT", "BLOCKED BY"),
                items,
                change -> Stream.of(
                        change.id(),
                        change.state(),
                        change.environment(),
                        change.submitter(),
                        change.revision(),
                        change.subject(),
                        String.join(" ", change.blockedBy())));
    }
}
