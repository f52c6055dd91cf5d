package io.stackgate.server.web.home;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Problem;
import io.stackgate.outside.process.DaemonThreads;
import io.stackgate.project.Project;
import io.stackgate.project.Projects;
import io.stackgate.project.Snapshot;
import io.stackgate.project.roles.Caller;
import io.stackgate.project.roles.Person;
import io.stackgate.query.EnvironmentSummary;
import io.stackgate.server.http.Failures;
import io.stackgate.server.web.page.Badge;
import io.stackgate.server.web.page.Banner;
import io.stackgate.server.web.page.EnvironmentGroups;
import io.stackgate.server.web.page.FleetLine;
import io.stackgate.server.web.page.PageContext;
import io.stackgate.workflow.review.Change;
import io.stackgate.workflow.review.ChangeRecord;
import io.stackgate.workflow.review.Changes;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.servlet.ModelAndView;

@Controller
class HomeController {
    /** A remote that does not answer must not hold up the other projects. */
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    /** How long someone is told that a Change of theirs was turned down. */
    private static final Duration NEWS = Duration.ofDays(7);

    /** @param fault why it cannot be shown */
    record ProjectCard(
            String name,
            Badge state,
            List<EnvironmentLine> environments,
            List<FleetLine> fleets,
            List<Change> pending,
            List<Change> toApprove,
            List<Change> turnedDown,
            @Nullable String fault) {
        static ProjectCard without(String name, Badge state, String fault) {
            return new ProjectCard(name, state, List.of(), List.of(), List.of(), List.of(), List.of(), fault);
        }
    }

    record EnvironmentLine(EnvironmentSummary summary, List<Badge> states) {}

    record Listed(String project, Change change) {}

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
                .map(project -> card(project.getKey(), project.getValue(), page))
                .toList();
        page.watch(cards);
        return page.live("home", "Home")
                .addObject("projects", cards)
                .addObject("toApprove", listed(cards, ProjectCard::toApprove).toList())
                .addObject("turnedDown", listed(cards, ProjectCard::turnedDown).toList())
                .addObject(
                        "own",
                        listed(cards, ProjectCard::pending)
                                .filter(one -> one.change.submitters().stream().anyMatch(caller.person()::is))
                                .toList());
    }

    private static Stream<Listed> listed(List<ProjectCard> cards, Function<ProjectCard, List<Change>> part) {
        return cards.stream().flatMap(card -> part.apply(card).stream().map(change -> new Listed(card.name, change)));
    }

    /** Visits share a fetch, or each would leave a thread behind for as long as a remote hangs. */
    private CompletableFuture<Snapshot> fetch(Project project) {
        return underWay.compute(
                project,
                (unused, known) -> known == null || known.isDone()
                        ? CompletableFuture.supplyAsync(project::recent, fetches)
                        : known);
    }

    private ProjectCard card(String name, CompletableFuture<Snapshot> fetch, PageContext page) {
        Caller caller = page.caller();
        try {
            Snapshot snapshot = fetch.join();
            List<String> order = EnvironmentGroups.of(snapshot);
            List<EnvironmentSummary> all = EnvironmentSummary.all(snapshot);
            List<EnvironmentLine> environments = all.stream()
                    .filter(summary -> order.contains(summary.name()))
                    .sorted(comparing(summary -> order.indexOf(summary.name())))
                    .map(summary -> new EnvironmentLine(
                            summary,
                            new Faults()
                                    .attempt(() -> Banner.of(page, snapshot.environment(summary.name()))
                                            .states(summary))
                                    .orElse(List.of(Badge.FAULT))))
                    .toList();
            List<Change> pending = changes.pending(snapshot, caller);
            Instant since = page.words().now().minus(NEWS);
            return new ProjectCard(
                    name,
                    overall(Badge.overall(all), environments),
                    environments,
                    FleetLine.of(snapshot, all),
                    pending,
                    pending.stream()
                            .filter(change -> changes.waitsFor(snapshot, change, caller))
                            .toList(),
                    changes.latelyClosed(snapshot, record -> isTurnedDown(record, caller.person(), since), caller)
                            .toList(),
                    null);
        } catch (CompletionException failed) {
            return failed.getCause() instanceof TimeoutException
                    ? ProjectCard.without(
                            name, new Badge("quiet", "clock", "Fetching"), "Its remote has not answered yet.")
                    : faulty(name, Failures.asProblem(failed.getCause() instanceof Exception cause ? cause : failed));
        } catch (Problem unusable) {
            return faulty(name, unusable);
        }
    }

    /** The worst of how the Units do and of what holds an environment back. */
    private static Badge overall(Badge units, List<EnvironmentLine> environments) {
        Stream<Badge> heldBack = environments.stream()
                .flatMap(line -> line.states.stream()
                        .filter(state -> !state.equals(Badge.overall(List.of(line.summary))))
                        .map(state -> state.saying(
                                line.summary.name() + ": " + state.label().toLowerCase(Locale.ROOT))));
        List<String> tones = List.of("bad", "warn", "info", "good", "quiet");
        return Stream.concat(Stream.of(units), heldBack)
                .min(comparing(state -> tones.indexOf(state.tone())))
                .orElseThrow();
    }

    /** Whether someone else has rejected or withdrawn a Change of this person's. */
    private static boolean isTurnedDown(ChangeRecord change, Person person, Instant since) {
        ChangeRecord.Ending ending = requireNonNull(change.ending());
        return change.isSubmitter(person)
                && ending.revision() == null
                && !ending.by().is(person)
                && ending.time().isAfter(since);
    }

    private static ProjectCard faulty(String name, Problem problem) {
        return ProjectCard.without(name, Badge.FAULT, problem.detail());
    }
}
