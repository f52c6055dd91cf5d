package io.stackgate.server.web.review;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.model.desired.Promotion;
import io.stackgate.model.resource.Stored;
import io.stackgate.project.Project;
import io.stackgate.project.Snapshot;
import io.stackgate.project.roles.Caller;
import io.stackgate.query.Page;
import io.stackgate.query.PromotionOrder;
import io.stackgate.query.history.Diffs;
import io.stackgate.query.history.SourceEvidence;
import io.stackgate.server.hosts.CarriedPullRequests;
import io.stackgate.server.web.page.Banner;
import io.stackgate.server.web.page.DiffView;
import io.stackgate.server.web.page.Fact;
import io.stackgate.server.web.page.NewFindings;
import io.stackgate.server.web.page.PageContext;
import io.stackgate.server.web.page.PageLayout;
import io.stackgate.server.web.page.PageLinks;
import io.stackgate.server.web.page.Refusal;
import io.stackgate.workflow.review.Change;
import io.stackgate.workflow.review.ChangeAction;
import io.stackgate.workflow.review.ChangeState;
import io.stackgate.workflow.review.Changes;
import io.stackgate.workflow.review.Reviews;
import io.stackgate.workflow.write.releases.ReleaseProof;
import java.time.Duration;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

/** Changes: their list, the page on which one is reviewed, and its buttons. */
@Controller
@RequestMapping(PageLinks.PROJECT + "/changes")
record ReviewController(
        Changes changes, Reviews reviews, Diffs diffs, ReleaseProof proof, CarriedPullRequests pullRequests) {

    private static final int LISTED = 20;

    @GetMapping
    ModelAndView list(
            PageContext page,
            @RequestParam @Nullable ChangeState state,
            @RequestParam(defaultValue = "false") boolean closed) {
        Changes.requireReadable(page.snapshot());
        Set<ChangeState> states = Arrays.stream(ChangeState.values())
                .filter(known -> state == null ? known.isPending() != closed : known == state)
                .collect(toSet());
        Page<Change> listed = Page.of(
                changes.list(
                        page.snapshot(), states, page.parameter("environment"), page.parameter("after"), page.caller()),
                LISTED,
                Change::id);
        return page.live("changes", "Changes")
                .addObject("items", listed.items())
                .addObject("closed", closed)
                .addObject("environment", page.parameter("environment"))
                .addObject("environments", PromotionOrder.of(page.snapshot()))
                .addObject("pager", page.pager(listed));
    }

    /**
     * The page's own updates and its further pages name the candidate that it was opened with. If that has been
     * replaced, they take the buttons away, so that nobody approves a diff that they have not seen.
     */
    @GetMapping("/{id}")
    ModelAndView show(PageContext page, @PathVariable String id, @RequestParam(defaultValue = "0") int offset) {
        Snapshot snapshot = page.snapshot();
        Change change = changes.get(snapshot.project(), id, page.caller());
        Diffs.Sides sides = sides(page, change);
        PageLinks links = page.links();
        String seen =
                requireNonNullElse(page.parameter("revision"), change.revision().hex());
        String self = PageLinks.with(links.change(id), "revision", seen);
        Optional<Promotion> promotion = change.operation().equals("promote")
                ? snapshot.project()
                        .desiredAt(change.environment(), change.revision())
                        .promotion()
                        .map(Stored::value)
                : Optional.empty();
        PageLinks target = links.in(change.environment());
        return page.liveAt(self, "change", "Change #" + id, PageLayout.Link.to("Changes", links.changes()))
                .addObject("change", change)
                .addObject(
                        "releases",
                        change.ending() != null
                                ? change.releases()
                                : change.releases().stream()
                                        .map(carried -> proof.withEvidence(page.snapshot(), carried))
                                        .toList())
                .addObject("carried", pullRequests.of(snapshot, change, Duration.ofMillis(500)))
                .addObject("replaced", !seen.equals(change.revision().hex()))
                .addObject("banner", Banner.of(page, change.environment()))
                .addObject("buttons", ReviewButton.of(change))
                .addObject("found", NewFindings.of(change))
                .addObject(
                        "diff",
                        DiffView.of(
                                diffs,
                                sides,
                                offset,
                                PageLinks.with(links.change(id) + "/diff", "revision", change.revision()),
                                next -> PageLinks.with(self, "offset", next)))
                .addObject(
                        "evidence",
                        promotion
                                .flatMap(pinned -> SourceEvidence.of(
                                        snapshot,
                                        pinned.source(),
                                        snapshot.project().desiredAt(change.environment(), change.revision()),
                                        diffs.changes(sides),
                                        change.unproven()))
                                .orElse(null))
                .addObject(
                        "facts",
                        new Fact.Sheet()
                                .id("Candidate", change.revision())
                                .id("Based on", change.baseRevision(), target::commit)
                                .id("Landed as", change.landedRevision(), target::commit)
                                .pins(promotion.map(Promotion::spec).orElse(null), links)
                                .text("Partitions", Wording.list(change.partitions()))
                                .list());
    }

    @GetMapping("/{id}/diff")
    Object resource(
            PageContext page, @PathVariable String id, @RequestParam String revision, @RequestParam String resource) {
        Change change = changes.get(page.snapshot().project(), id, page.caller());
        if (!change.revision().hex().equals(revision)) {
            throw new Problem(ErrorCode.HEAD_MOVED, "This Change has a new candidate. Open it again to see its diff.");
        }
        return DiffView.resource(
                page,
                diffs,
                sides(page, change),
                resource,
                PageLayout.Link.to("Change #" + id, page.links().change(id)));
    }

    /** A refusal is shown on the Change's page, with the comment still in its box. */
    @PostMapping("/{id}/{action:approve|reject|withdraw|refresh}")
    ModelAndView act(
            PageContext page, @PathVariable String id, @PathVariable String action, @RequestParam String revision) {
        Project project = page.project();
        Caller caller = page.caller();
        try {
            String comment = page.message("comment");
            Change after = switch (ChangeAction.valueOf(action.toUpperCase(Locale.ROOT))) {
                case APPROVE -> reviews.approve(project, id, caller, revision, comment, null);
                case REJECT -> reviews.reject(project, id, caller, revision, comment);
                case WITHDRAW -> reviews.withdraw(project, id, caller, comment);
                case REFRESH -> reviews.refresh(project, id, caller);
            };
            return PageContext.redirect(page.links().change(after.id()));
        } catch (Problem refused) {
            return Refusal.on(show(page, id, 0), refused);
        }
    }

    @PostMapping("/{id}/override-freeze")
    ModelAndView overrideFreeze(PageContext page, @PathVariable String id, @RequestParam String revision) {
        try {
            reviews.overrideFreeze(
                    page.project(), id, page.caller(), revision, requireNonNullElse(page.message("reason"), ""));
            return PageContext.redirect(page.links().change(id));
        } catch (Problem refused) {
            return Refusal.on(show(page, id, 0), refused);
        }
    }

    private static Diffs.Sides sides(PageContext page, Change change) {
        return new Diffs.Sides(
                page.project(), change.environment(), Optional.of(change.baseRevision()), change.revision());
    }
}
