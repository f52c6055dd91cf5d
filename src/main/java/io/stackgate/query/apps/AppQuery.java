package io.stackgate.query.apps;

import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.model.app.App;
import io.stackgate.model.app.AppRelease;
import io.stackgate.model.app.CheckResult;
import io.stackgate.model.app.CheckState;
import io.stackgate.model.app.ReleaseName;
import io.stackgate.model.resource.Name;
import io.stackgate.model.state.UnitStatus;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Snapshot;
import io.stackgate.project.WriteBlackout;
import io.stackgate.project.controls.AppDeclarations;
import io.stackgate.query.Page;
import io.stackgate.query.PromotionOrder;
import io.stackgate.query.apps.AppStatus.AppInEnvironment;
import io.stackgate.query.apps.ReleaseStatus.ReleaseInEnvironment;
import io.stackgate.workflow.app.AppObstacles;
import io.stackgate.workflow.app.AppRequests;
import io.stackgate.workflow.review.ChangeLog;
import io.stackgate.workflow.review.ChangeRecord;
import io.stackgate.workflow.write.releases.DeclaredChecks;
import io.stackgate.workflow.write.releases.DeploymentLog;
import io.stackgate.workflow.write.releases.ReleaseLog;
import io.stackgate.workflow.write.releases.ReleaseProof;
import io.stackgate.workflow.write.releases.RunningApp;
import io.stackgate.workflow.write.releases.Stay;
import java.time.Clock;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Reads Apps and Releases. What it costs follows the page, and not the number of either. */
@Component
public record AppQuery(ReleaseProof proof, AppRequests requests, AppObstacles obstacles, Clock clock) {
    /** Those that the default branch declares, and those that still run somewhere. */
    public Page<AppStatus> list(Snapshot snapshot, @Nullable String search, @Nullable String after, int limit) {
        NavigableSet<String> names = new TreeSet<>(snapshot.apps().names());
        ReleaseLog.of(snapshot).tree().children().forEach(folder -> names.add(folder.path()));
        List<EnvironmentState> environments = environmentsOf(snapshot);
        List<ChangeRecord> open = new ChangeLog(snapshot).open().toList();
        String wanted = requireNonNullElse(search, "").strip().toLowerCase(Locale.ROOT);
        return Page.of(
                (after == null ? names : names.tailSet(after, false))
                        .stream()
                                .filter(name -> name.contains(wanted))
                                .flatMap(name -> status(snapshot, name, environments, open).stream()),
                limit,
                AppStatus::name);
    }

    public AppStatus get(Snapshot snapshot, String name) {
        return status(
                        snapshot,
                        name,
                        environmentsOf(snapshot),
                        new ChangeLog(snapshot).open().toList())
                .orElseThrow(() -> unknown(snapshot, name));
    }

    /** Newest first. */
    public Page<ReleaseStatus> releases(Snapshot snapshot, String app, @Nullable String after, int limit) {
        ReleaseLog log = ReleaseLog.of(snapshot);
        int count = app.matches(Name.FORM) ? log.order(app).count() : 0;
        if (count == 0 && !snapshot.apps().names().contains(app)) {
            throw unknown(snapshot, app);
        }
        List<EnvironmentState> environments = environmentsOf(snapshot);
        int first = after == null
                ? count
                : Math.min(count, ReleaseName.of(app, after).number() - 1);
        return Page.of(
                Stream.iterate(first, number -> number > 0, number -> number - 1)
                        .map(number -> describe(snapshot, log.require(new ReleaseName(app, number)), environments)),
                limit,
                ReleaseStatus::release);
    }

    public ReleaseStatus release(Snapshot snapshot, AppRelease release) {
        return describe(snapshot, release, environmentsOf(snapshot));
    }

    private ReleaseStatus describe(Snapshot snapshot, AppRelease release, List<EnvironmentState> environments) {
        Map<String, ReleaseInEnvironment> stays = new LinkedHashMap<>();
        for (EnvironmentState state : environments) {
            DeploymentLog log = DeploymentLog.of(state);
            log.stay(release.name()).ifPresent(stay -> {
                ReleaseProof.Standing standing = proof.in(state, release.name());
                List<String> approvers =
                        Optional.ofNullable(stay.change()).flatMap(new ChangeLog(snapshot)::find).stream()
                                .flatMap(change -> change.approvals().stream())
                                .map(review -> review.reviewer().name())
                                .toList();
                boolean running = RunningApp.in(state, release.app())
                        .filter(app -> app.release().equals(release.name()))
                        .isPresent();
                stays.put(
                        state.name(),
                        new ReleaseInEnvironment(
                                running,
                                standing instanceof ReleaseProof.Proven,
                                !running && log.wasRolledBack(release.name()),
                                standing instanceof ReleaseProof.Lacking lacking ? lacking.why() : null,
                                stay.arrivedAt(),
                                stay.by().name(),
                                stay.change(),
                                approvers,
                                stay.hotfix(),
                                DeclaredChecks.in(state).resultsOf(release.name())));
            });
        }
        Function<Predicate<ReleaseInEnvironment>, List<String>> where = wanted -> stays.entrySet().stream()
                .filter(stay -> wanted.test(stay.getValue()))
                .map(Map.Entry::getKey)
                .toList();
        ReleaseRoute route = ReleaseRoute.of(snapshot, release, environments);
        return new ReleaseStatus(
                release.app(),
                Integer.toString(release.number()),
                release.label(),
                release.revision(),
                snapshot.objects().commit(release.revision()).message().subject(),
                release.images(),
                release.createdAt(),
                release.createdBy(),
                where.apply(ReleaseInEnvironment::running),
                where.apply(ReleaseInEnvironment::proven),
                route.overtaken(),
                route.environments(),
                route.awaitedIn(),
                stays);
    }

    private Optional<AppStatus> status(
            Snapshot snapshot, String name, List<EnvironmentState> environments, List<ChangeRecord> open) {
        AppDeclarations declared = snapshot.apps();
        Optional<App> app = declared.find(name);
        Map<String, AppInEnvironment> places = new LinkedHashMap<>();
        for (EnvironmentState state : name.matches(Name.FORM) ? environments : List.<EnvironmentState>of()) {
            Optional<App> listed =
                    app.filter(found -> found.controls(state.name()).isPresent());
            try {
                Optional<RunningApp> running = RunningApp.in(state, name);
                if (listed.isPresent() || running.isPresent()) {
                    places.put(state.name(), in(state, name, listed, running, open));
                }
            } catch (Problem damaged) {
                places.put(
                        state.name(),
                        new AppInEnvironment(
                                null,
                                null,
                                AppStatus.State.FAILED,
                                damaged.detail(),
                                false,
                                false,
                                null,
                                null,
                                null,
                                null,
                                null,
                                List.of()));
            }
        }
        if (places.isEmpty() && !declared.names().contains(name)) {
            return Optional.empty();
        }
        Optional<Problem> fault = declared.faultOf(name)
                .or(() -> app.flatMap(
                        found -> found.faultAmong(snapshot.controls()::declares, snapshot::environmentNames)));
        return Optional.of(new AppStatus(
                name,
                app.map(found -> found.document().file().name())
                        .or(() -> fault.map(problem -> problem.faults().get(0).file()))
                        .orElse(null),
                fault.map(problem -> Wording.list(problem.faults()))
                        .or(() -> obstacles.of(snapshot.project(), name, ""))
                        .orElse(null),
                name.matches(Name.FORM)
                        ? ReleaseLog.of(snapshot)
                                .order(name)
                                .newest()
                                .map(turn -> Integer.toString(turn.release()))
                                .orElse(null)
                        : null,
                places));
    }

    private AppInEnvironment in(
            EnvironmentState state,
            String name,
            Optional<App> listed,
            Optional<RunningApp> running,
            List<ChangeRecord> open) {
        ReleaseLog log = ReleaseLog.of(state.snapshot());
        Optional<AppRelease> ready = listed.flatMap(app -> requests.next(state, name, turn -> true))
                .flatMap(turn -> log.find(new ReleaseName(name, turn.release())));
        Optional<String> reason = running.map(app -> proof.in(state, app.release()))
                .map(standing -> standing instanceof ReleaseProof.Lacking lacking ? lacking.why() : null);
        List<CheckResult> checks = running.map(app -> DeclaredChecks.in(state).resultsOf(app.release()))
                .orElse(List.of());
        Optional<String> waiting = obstacles
                .of(state.project(), name, AppObstacles.checksIn(state.name()))
                .or(() -> obstacles.of(state.project(), name, state.name()))
                .or(() -> ready.flatMap(unused -> new Faults().attempt(() -> WriteBlackout.of(state, clock.instant())))
                        .filter(closure -> !closure.isOpen())
                        .map(WriteBlackout::inWords))
                .or(() -> log.newest(name)
                        .filter(newest -> listed.isPresent() && !ready.equals(Optional.of(newest)))
                        .flatMap(newest -> (DeploymentLog.of(state).wasRolledBack(newest.name())
                                        ? Optional.of("It was rolled back here.")
                                        : proof.whyNot(state, newest.name()))
                                .map(why -> (newest.images().isEmpty() ? newest.name() : newest.label()) + " waits. "
                                        + why)));
        return new AppInEnvironment(
                running.map(app -> Integer.toString(app.release().number())).orElse(null),
                running.flatMap(app -> log.find(app.release()))
                        .map(AppRelease::label)
                        .orElse(null),
                running.map(app -> stateOf(app, reason.isEmpty(), checks)).orElse(AppStatus.State.ABSENT),
                reason.orElse(null),
                listed.filter(app -> app.isAuto(state.name())).isPresent(),
                !state.environment().allowedSources().isEmpty(),
                running.flatMap(app -> DeploymentLog.of(state).stay(app.release()))
                        .map(Stay::hotfix)
                        .orElse(null),
                ready.map(release -> Integer.toString(release.number())).orElse(null),
                ready.map(AppRelease::label).orElse(null),
                waiting.orElse(null),
                open.stream()
                        .filter(change -> change.environment().equals(state.name())
                                && change.proposal().releases().stream()
                                        .anyMatch(carried -> carried.app().equals(name)))
                        .findFirst()
                        .map(change -> Integer.toString(change.id()))
                        .orElse(null),
                checks);
    }

    private static AppStatus.State stateOf(RunningApp app, boolean proven, List<CheckResult> checks) {
        boolean passed = checks.stream().allMatch(check -> check.state() == CheckState.PASSED);
        if (proven) {
            return AppStatus.State.PROVEN;
        }
        List<UnitStatus> units = app.statuses();
        if (units.stream().anyMatch(UnitStatus::hasFailed)
                || checks.stream().anyMatch(check -> check.state().needsAttention())) {
            return AppStatus.State.FAILED;
        }
        return !units.stream().allMatch(unit -> unit.isProven(true))
                ? AppStatus.State.DELIVERING
                : passed ? AppStatus.State.RENDERED : AppStatus.State.CHECKING;
    }

    private static List<EnvironmentState> environmentsOf(Snapshot snapshot) {
        return PromotionOrder.of(snapshot).stream()
                .flatMap(name -> new Faults().attempt(() -> snapshot.environment(name)).stream())
                .toList();
    }

    private static Problem unknown(Snapshot snapshot, String name) {
        return Problem.notFound("There is no App " + Wording.quote(name) + ". "
                + Wording.choices(name, snapshot.apps().names()));
    }
}
