package io.stackgate.server.web.home;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import io.stackgate.base.tree.Revision;
import io.stackgate.outside.git.Commit;
import io.stackgate.project.Snapshot;
import io.stackgate.project.roles.Role;
import io.stackgate.project.roles.Scope;
import io.stackgate.query.EnvironmentSummary;
import io.stackgate.query.Page;
import io.stackgate.query.apps.AppQuery;
import io.stackgate.query.apps.AppStatus;
import io.stackgate.query.releases.Matrix;
import io.stackgate.server.http.CloneUrl;
import io.stackgate.server.web.page.Badge;
import io.stackgate.server.web.page.Banner;
import io.stackgate.server.web.page.EnvironmentGroups;
import io.stackgate.server.web.page.FleetLine;
import io.stackgate.server.web.page.GraphLayout;
import io.stackgate.server.web.page.PageContext;
import io.stackgate.server.web.page.PageLinks;
import io.stackgate.workflow.review.Change;
import io.stackgate.workflow.review.ChangeLog;
import io.stackgate.workflow.review.ChangeRecord;
import io.stackgate.workflow.review.ChangeState;
import io.stackgate.workflow.review.Changes;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@Controller
record PipelineController(Changes changes, AppQuery apps) {
    private static final int ROWS = 25;
    private static final int FILES_SHOWN = 100;

    /**
     * One environment of the pipeline.
     *
     * @param source the environment that {@code lagging} is counted against
     */
    record Stage(
            EnvironmentSummary summary,
            @Nullable LastChange last,
            List<Pending> pending,
            @Nullable String source,
            long lagging,
            long unknown,
            boolean promotable,
            @Nullable Banner banner) {
        public List<Badge> states() {
            return banner == null ? List.of(Badge.FAULT) : banner.states(summary);
        }
    }

    /** An open Change, and what it waits for in a few words. */
    record Pending(Change change, String standing) {}

    record LastChange(Commit commit, Instant time) {}

    @GetMapping(PageLinks.PROJECT)
    ModelAndView pipeline(PageContext page, @RequestParam(defaultValue = "false") boolean lagging) {
        Snapshot snapshot = page.snapshot();
        List<String> order = EnvironmentGroups.of(snapshot);
        List<EnvironmentSummary> environments = EnvironmentSummary.all(snapshot);
        Matrix matrix = new Matrix(snapshot, order);
        List<Change> pending = changes.pending(snapshot, page.caller());
        Map<String, Stage> stages = environments.stream()
                .filter(summary -> order.contains(summary.name()))
                .collect(toMap(EnvironmentSummary::name, summary -> stage(page, summary, matrix, pending)));
        Page<Matrix.Row> rows = matrix.page(page.parameter("search"), lagging, page.parameter("after"), ROWS);
        Page<AppStatus> listed = apps.list(snapshot, page.parameter("app"), page.parameter("afterApp"), ROWS);
        boolean hasApps = !listed.items().isEmpty() || page.parameter("app") != null;
        return page.live("project", "Pipeline")
                .addObject("apps", hasApps ? listed.items() : null)
                .addObject("appSearch", page.parameter("app"))
                .addObject(
                        "appColumns",
                        order.stream()
                                .filter(name -> listed.items().stream()
                                        .anyMatch(app -> app.environments().containsKey(name)))
                                .toList())
                .addObject("appPager", page.pager("afterApp", listed))
                .addObject(
                        "mayDeploy",
                        order.stream()
                                .filter(name -> page.caller()
                                        .hasSomewhere(
                                                Role.SUBMITTER,
                                                Scope.of(snapshot.project().name(), name)))
                                .toList())
                .addObject(
                        "onlyApps",
                        hasApps
                                && !lagging
                                && page.parameter("search") == null
                                && page.parameter("after") == null
                                && rows.items().isEmpty())
                .addObject(
                        "flow",
                        GraphLayout.of(
                                order.stream().map(stages::get).toList(),
                                stage -> requireNonNullElse(stage.summary.allowedSources(), List.<String>of()).stream()
                                        .map(stages::get)
                                        .filter(Objects::nonNull)
                                        .toList()))
                .addObject("fleets", FleetLine.of(snapshot, environments))
                .addObject(
                        "head",
                        snapshot.sourceHead().map(snapshot.objects()::commit).orElse(null))
                .addObject("branch", snapshot.refs().defaultBranch())
                .addObject("cloneUrl", CloneUrl.of(snapshot.project()))
                .addObject("columns", matrix.environments())
                .addObject("rows", rows.items())
                .addObject("search", page.parameter("search"))
                .addObject("lagging", lagging)
                .addObject("pager", page.pager(rows));
    }

    @GetMapping(PageLinks.PROJECT + "/commits/{revision}")
    ModelAndView sourceCommit(PageContext page, @PathVariable String revision) {
        Snapshot snapshot = page.snapshot();
        Commit commit = snapshot.objects().commit(snapshot.resolve("revision", revision));
        List<String> files = snapshot.tree(commit.firstParent())
                .changedPaths(snapshot.objects().tree(commit.revision()));
        return page.still("source", commit.message().subject())
                .addObject("commit", commit)
                .addObject("files", files.stream().limit(FILES_SHOWN).toList())
                .addObject("fileCount", files.size());
    }

    private String standing(Snapshot snapshot, Change change) {
        if (change.state() == ChangeState.STALE) {
            return "is stale";
        } else if (change.blockedBy().isEmpty()) {
            return "is about to land";
        } else if (changes.lacksApproval(snapshot, change)) {
            return "awaits review";
        }
        return change.approvals().isEmpty() ? "is held back" : "is approved, but held back";
    }

    private Stage stage(PageContext page, EnvironmentSummary summary, Matrix matrix, List<Change> pending) {
        Snapshot snapshot = page.snapshot();
        String name = summary.name();
        return new Stage(
                summary,
                summary.desiredRevision() == null ? null : last(snapshot, summary.desiredRevision()),
                pending.stream()
                        .filter(change -> change.environment().equals(name))
                        .map(change -> new Pending(change, standing(snapshot, change)))
                        .toList(),
                matrix.sourceOf(name).orElse(null),
                matrix.lagging(name),
                matrix.unknown(name),
                page.caller()
                        .hasSomewhere(
                                Role.SUBMITTER, Scope.of(snapshot.project().name(), name)),
                Banner.of(page, name));
    }

    /** A reviewed commit is as old as its proposal, but changed the environment only when it landed. */
    private static LastChange last(Snapshot snapshot, Revision head) {
        Commit commit = snapshot.objects().commit(head);
        return new LastChange(
                commit,
                new ChangeLog(snapshot)
                        .landedBy(commit)
                        .map(ChangeRecord::ending)
                        .map(ChangeRecord.Ending::time)
                        .orElse(commit.time()));
    }
}
