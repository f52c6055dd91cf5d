package io.stackgate.server.api;

import io.stackgate.model.diff.DiffPage;
import io.stackgate.outside.git.CommitMessage;
import io.stackgate.project.Project;
import io.stackgate.project.Projects;
import io.stackgate.project.Snapshot;
import io.stackgate.project.roles.Caller;
import io.stackgate.query.Page;
import io.stackgate.query.Table;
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
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping(Routes.PROJECT + "/changes")
@Tag(name = "Reviewing")
class ChangeController {

    record ChangeList(List<Change> items, @Nullable String next) {}

    private final Projects projects;
    private final Changes changes;
    private final Reviews reviews;

    ChangeController(Projects projects, Changes changes, Reviews reviews) {
        this.projects = projects;
        this.changes = changes;
        this.reviews = reviews;
    }

    @GetMapping
    @Operation(summary = "List Changes, newest first")
    ResponseEntity<Negotiated<ChangeList>> listChanges(
            @PathVariable String project,
            @RequestParam(required = false) @Nullable List<ChangeState> state,
            @RequestParam(required = false) @Nullable String environment,
            @Valid @ParameterObject Paging paging,
            @AuthenticationPrincipal Caller caller) {
        Set<ChangeState> states =
                state == null || state.isEmpty() ? EnumSet.allOf(ChangeState.class) : new HashSet<>(state);
        Snapshot snapshot = projects.get(project, caller).recent();
        Changes.requireReadable(snapshot);
        Page<Change> page =
                Page.of(changes.list(snapshot, states, environment, paging.after(), caller), paging.size(), Change::id);
        return Negotiated.of(new ChangeList(page.items(), page.next()), () -> table(page.items()))
                .paged("after", page.next());
    }

    @GetMapping("/{id}")
    @Operation(summary = "Get a Change, with what blocks it and what the caller may do")
    Negotiated<Change> getChange(
            @PathVariable String project, @PathVariable String id, @AuthenticationPrincipal Caller caller) {
        return reply(changes.get(projects.get(project, caller), id, caller));
    }

    @GetMapping("/{id}/diff")
    @Operation(summary = "Get exactly what a Change changes")
    ResponseEntity<Negotiated<DiffPage>> getChangeDiff(
            @PathVariable String project,
            @PathVariable String id,
            @RequestParam(required = false) @Nullable String revision,
            @Valid @ParameterObject DiffPaging paging,
            @AuthenticationPrincipal Caller caller) {
        Project found = projects.get(project, caller);
        Change change = changes.get(found, id, caller);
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
            @PathVariable String project,
            @PathVariable String id,
            @RequestParam String revision,
            @RequestParam(required = false) @Size(max = CommitMessage.LONGEST_BODY) @Nullable String comment,
            @RequestParam(required = false) @Size(max = CommitMessage.LONGEST_BODY) @Nullable String overrideFreeze,
            @AuthenticationPrincipal Caller caller) {
        return reply(reviews.approve(projects.get(project, caller), id, caller, revision, comment, overrideFreeze));
    }

    @PostMapping("/{id}/override-freeze")
    @Operation(summary = "As an admin, let a Change land in the freeze or the stop that is in force")
    Negotiated<Change> overrideFreezeForChange(
            @PathVariable String project,
            @PathVariable String id,
            @RequestParam String revision,
            @RequestParam @NotBlank @Size(max = CommitMessage.LONGEST_BODY) String reason,
            @AuthenticationPrincipal Caller caller) {
        return reply(reviews.overrideFreeze(projects.get(project, caller), id, caller, revision, reason));
    }

    @PostMapping("/{id}/reject")
    @Operation(summary = "Reject a Change, which ends it")
    Negotiated<Change> rejectChange(
            @PathVariable String project,
            @PathVariable String id,
            @RequestParam(required = false) @Nullable String revision,
            @RequestParam(required = false) @Size(max = CommitMessage.LONGEST_BODY) @Nullable String comment,
            @AuthenticationPrincipal Caller caller) {
        return reply(reviews.reject(projects.get(project, caller), id, caller, revision, comment));
    }

    @PostMapping("/{id}/withdraw")
    @Operation(summary = "Withdraw one's own Change")
    Negotiated<Change> withdrawChange(
            @PathVariable String project,
            @PathVariable String id,
            @RequestParam(required = false) @Size(max = CommitMessage.LONGEST_BODY) @Nullable String comment,
            @AuthenticationPrincipal Caller caller) {
        return reply(reviews.withdraw(projects.get(project, caller), id, caller, comment));
    }

    @PostMapping("/{id}/refresh")
    @Operation(summary = "Work a Change's request out again on the current state")
    Negotiated<Change> refreshChange(
            @PathVariable String project, @PathVariable String id, @AuthenticationPrincipal Caller caller) {
        return reply(reviews.refresh(projects.get(project, caller), id, caller));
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
