package io.stackgate.server.web.home;

import static java.util.Comparator.comparing;

import io.stackgate.base.problem.Problem;
import io.stackgate.outside.process.DaemonThreads;
import io.stackgate.project.Project;
import io.stackgate.project.Projects;
import io.stackgate.project.Snapshot;
import io.stackgate.project.roles.Caller;
import io.stackgate.query.EnvironmentSummary;
import io.stackgate.server.http.Failures;
import io.stackgate.server.web.page.Badge;
import io.stackgate.server.web.page.EnvironmentGroups;
import io.stackgate.server.web.page.FleetLine;
import io.stackgate.server.web.page.PageContext;
import io.stackgate.workflow.review.Change;
import io.stackgate.workflow.review.ChangeAction;
import io.stackgate.workflow.review.Changes;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.servlet.ModelAndView;

@Controller
class HomeController {
    /** A remote that does not answer must not hold up the other projects. */
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    /** @param fault why it cannot be shown */
    record ProjectCard(
            String name,
            Badge state,
            List<EnvironmentSummary> environments,
            List<FleetLine> fleets,
            List<Change> pending,
            @Nullable String fault) {}

    record Waiting(String project, Change change) {}

    private final Projects projects;
    private final Changes changes;
    private final Executor fetches = DaemonThreads.named("home-fetch");
    private final Map<Project, CompletableFuture<Snapshot>> underWay = new ConcurrentHashMap<>();

    HomeController(Projects projects, Changes changes) {
        this.projects = projects;
        this.changes = changes;
    }

    @GetMapping("/")
    ModelAndView home(PageContext page) {
        Caller caller = page.caller();
        Map<String, CompletableFuture<Snapshot>> snapshots = new LinkedHashMap<>();
        projects.visibleTo(caller)
                .forEach(project -> snapshots.put(
                        project.name(), fetch(project).copy().orTimeout(PATIENCE.toMillis(), TimeUnit.MILLISECONDS)));
        List<ProjectCard> cards = snapshots.entrySet().stream()
                .map(project -> card(project.getKey(), project.getValue(), caller))
                .toList();
        page.watch(cards);
        List<Waiting> pending = cards.stream()
                .flatMap(card -> card.pending.stream().map(change -> new Waiting(card.name, change)))
                .toList();
        return page.live("home", "Home")
                .addObject("projects", cards)
                .addObject(
                        "toApprove",
                        pending.stream()
                                .filter(waiting -> waiting.change.actions().contains(ChangeAction.APPROVE))
                                .toList())
                .addObject(
                        "own",
                        pending.stream()
                                .filter(waiting ->
                                        waiting.change.submitters().stream().anyMatch(caller.person()::is))
                                .toList());
    }

    /** Visits share a fetch, or each would leave a thread behind for as long as a remote hangs. */
    private CompletableFuture<Snapshot> fetch(Project project) {
        return underWay.compute(
                project,
                (unused, known) -> known == null || known.isDone()
                        ? CompletableFuture.supplyAsync(project::recent, fetches)
                        : known);
    }

    private ProjectCard card(String name, CompletableFuture<Snapshot> fetch, Caller caller) {
        try {
            Snapshot snapshot = fetch.join();
            List<String> order = EnvironmentGroups.of(snapshot);
            List<EnvironmentSummary> all = EnvironmentSummary.all(snapshot);
            List<EnvironmentSummary> environments = all.stream()
                    .filter(summary -> order.contains(summary.name()))
                    .sorted(comparing(summary -> order.indexOf(summary.name())))
                    .toList();
            return new ProjectCard(
                    name,
                    Badge.overall(all),
                    environments,
                    FleetLine.of(snapshot, all),
                    changes.pending(snapshot, caller),
                    null);
        } catch (CompletionException failed) {
            return failed.getCause() instanceof TimeoutException
                    ? new ProjectCard(
                            name,
                            new Badge("quiet", "clock", "Fetching"),
                            List.of(),
                            List.of(),
                            List.of(),
                            "Its remote has not answered yet.")
                    : faulty(name, Failures.asProblem(failed.getCause() instanceof Exception cause ? cause : failed));
        } catch (Problem unusable) {
            return faulty(name, unusable);
        }
    }

    private static ProjectCard faulty(String name, Problem problem) {
        return new ProjectCard(name, Badge.FAULT, List.of(), List.of(), List.of(), problem.detail());
    }
}
