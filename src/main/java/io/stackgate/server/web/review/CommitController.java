package io.stackgate.server.web.review;

import io.stackgate.base.tree.Revision;
import io.stackgate.model.desired.Promotion;
import io.stackgate.model.resource.Stored;
import io.stackgate.outside.git.Commit;
import io.stackgate.project.EnvironmentState;
import io.stackgate.query.history.Diffs;
import io.stackgate.query.history.HistoryEntry;
import io.stackgate.query.history.RollbackChoices;
import io.stackgate.server.web.page.DiffView;
import io.stackgate.server.web.page.Fact;
import io.stackgate.server.web.page.PageContext;
import io.stackgate.server.web.page.PageLayout;
import io.stackgate.server.web.page.PageLinks;
import io.stackgate.server.web.page.WritePermissions;
import io.stackgate.workflow.review.ChangeLog;
import io.stackgate.workflow.write.proof.Trailers;
import java.util.Optional;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

/** One commit of an environment's history, with its diff. */
@Controller
@RequestMapping(PageLinks.ENVIRONMENT + "/history/{revision}")
record CommitController(Diffs diffs) {

    @GetMapping
    ModelAndView show(PageContext page, @PathVariable String revision, @RequestParam(defaultValue = "0") int offset) {
        EnvironmentState state = page.environment();
        Commit commit = commit(state, revision);
        HistoryEntry entry = HistoryEntry.of(commit, state, new ChangeLog(state.snapshot()));
        PageLinks links = page.links();
        Optional<Promotion> promotion = "promote".equals(entry.operation())
                ? state.withDesired(commit.revision()).desired().promotion().map(Stored::value)
                : Optional.empty();
        return page.still("commit", entry.subject(), PageLayout.Link.to("History", links.below("history")))
                .addObject("entry", entry)
                .addObject("current", state.desiredRevision().equals(Optional.of(commit.revision())))
                .addObject(
                        "noRollback",
                        Optional.ofNullable(WritePermissions.of(page).rollback())
                                .orElseGet(
                                        () -> RollbackChoices.exist(state, commit.revision(), page.caller())
                                                ? ""
                                                : "Nothing within your role can go back to this: it is as it was, is gone, or is not known to have worked then."))
                .addObject(
                        "diff",
                        DiffView.of(
                                diffs,
                                sides(state, commit),
                                offset,
                                links.commit(commit.revision()) + "/diff",
                                next -> page.here("offset", next)))
                .addObject(
                        "facts",
                        new Fact.Sheet()
                                .id("Commit", entry.revision())
                                .id("Parent", entry.parent(), links::commit)
                                .id("Source", entry.trailers().get(Trailers.SOURCE_REVISION), links::source)
                                .id(
                                        "Rolled back to",
                                        commit.message()
                                                .trailer(Trailers.ROLLBACK_TO)
                                                .flatMap(Revision::parse)
                                                .orElse(null),
                                        links::commit)
                                .pins(promotion.map(Promotion::spec).orElse(null), links)
                                .text("Partition", entry.trailers().get(Trailers.PARTITION))
                                .text("Freeze overridden", entry.trailers().get(Trailers.FREEZE_OVERRIDE))
                                .list());
    }

    @GetMapping("/diff")
    Object resource(PageContext page, @PathVariable String revision, @RequestParam String resource) {
        EnvironmentState state = page.environment();
        Commit commit = commit(state, revision);
        return DiffView.resource(
                page,
                diffs,
                sides(state, commit),
                resource,
                PageLayout.Link.to("Commit", page.links().commit(commit.revision())));
    }

    private static Commit commit(EnvironmentState state, String revision) {
        return state.snapshot().objects().commit(state.pastDesired("revision", revision));
    }

    private static Diffs.Sides sides(EnvironmentState state, Commit commit) {
        return new Diffs.Sides(state.project(), state.name(), commit.firstParent(), commit.revision());
    }
}
