package io.stackgate.workflow.app;

import static java.util.Comparator.comparing;

import io.stackgate.base.document.Digest;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.app.ReleaseName;
import io.stackgate.model.resource.Name;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.project.EnvironmentState;
import io.stackgate.workflow.write.Rollback;
import io.stackgate.workflow.write.releases.DeploymentLog;
import io.stackgate.workflow.write.releases.ReleaseLog;
import io.stackgate.workflow.write.releases.ReleaseOrder;
import io.stackgate.workflow.write.releases.ReleaseProof;
import io.stackgate.workflow.write.releases.RunningApp;
import io.stackgate.workflow.write.releases.Stay;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Turns what people ask of Apps by name into exact operations. */
@Component
public record AppRequests(ReleaseProof proof) {
    /** {@code releases} are names such as web/17, and each of {@code apps} stands for its newest Release that may come here. */
    public Deploy deploy(
            EnvironmentState target,
            List<String> releases,
            List<String> apps,
            @Nullable String allowUnproven,
            boolean takeOver) {
        if (allowUnproven != null && allowUnproven.isBlank()) {
            throw Problem.badRequest("allowUnproven needs a reason, which is recorded. Write allowUnproven=<why>.");
        }
        ReleaseLog log = ReleaseLog.of(target.snapshot());
        List<ReleaseName> all = Stream.concat(
                        releases.stream().map(ReleaseName::parse),
                        apps.stream().map(app -> newestFor(target, app, allowUnproven != null)))
                .distinct()
                .sorted(comparing(ReleaseName::app))
                .toList();
        if (all.isEmpty()) {
            throw Problem.badRequest(
                    "Say what to deploy: release=<app>/<number>, or app=<app> for its newest Release that may come here.");
        } else if (all.stream().map(ReleaseName::app).distinct().count() < all.size()) {
            throw Problem.badRequest("An environment runs one Release of an App, but this names " + Wording.list(all)
                    + ". Choose one of each.");
        }
        all.forEach(release -> {
            target.snapshot().apps().require(release.app()).requireIn(target.name());
            log.require(release);
        });
        return new Deploy(all, allowUnproven, takeOver);
    }

    /** The newest Release that is ahead of the running one, was not rolled back here, and is proven where it has to be. */
    public Optional<ReleaseOrder.Turn> next(EnvironmentState target, String app, Predicate<ReleaseOrder.Turn> wanted) {
        ReleaseOrder order = ReleaseLog.of(target.snapshot()).order(app);
        int running = RunningApp.in(target, app)
                .map(found -> order.turnOf(found.release().number()))
                .orElse(0);
        DeploymentLog log = DeploymentLog.of(target);
        return order.recent().stream()
                .takeWhile(turn -> turn.turn() > running)
                .filter(wanted)
                .filter(turn -> {
                    ReleaseName release = new ReleaseName(app, turn.release());
                    return !log.wasRolledBack(release)
                            && proof.whyNot(target, release).isEmpty();
                })
                .findFirst();
    }

    /** Each App goes back to the Release that it is given, or else to the one before. */
    public Rollback rollback(EnvironmentState state, List<String> apps, List<String> releases, String reason) {
        Map<String, Optional<ReleaseName>> wanted = new TreeMap<>();
        apps.forEach(app -> wanted.put(app, Optional.empty()));
        for (String release : releases) {
            ReleaseName name = apps.size() == 1 ? ReleaseName.of(apps.get(0), release) : ReleaseName.parse(release);
            wanted.put(name.app(), Optional.of(name));
        }
        Map<String, Revision> targets = new TreeMap<>();
        wanted.forEach((app, release) ->
                targets.put(app, departureOf(state, app, release).desiredRevision()));
        return Rollback.ofApps(targets, reason);
    }

    /** Earlier Releases that a rollback can restore, the last one first. One that delivers what runs would change nothing. */
    public Stream<ReleaseName> restorable(EnvironmentState state, String app) {
        DeploymentLog log = DeploymentLog.of(state);
        Optional<Digest> running = RunningApp.in(state, app).map(RunningApp::fingerprint);
        return log.history(app).earlier().stream()
                .map(number -> new ReleaseName(app, number))
                .filter(release -> !log.wasRolledBack(release)
                        && log.stay(release)
                                .map(Stay::departure)
                                .filter(left -> left.restorable() && !running.equals(Optional.of(left.fingerprint())))
                                .isPresent());
    }

    private Stay.Departure departureOf(EnvironmentState state, String app, Optional<ReleaseName> named) {
        if (!app.matches(Name.FORM) || !state.desired().isOfAnApp(ResourceId.stack(app))) {
            throw Problem.notFound("There is no App %s in %s.".formatted(Wording.quote(app), state.name()));
        }
        ReleaseName release = named.or(() -> restorable(state, app).findFirst())
                .orElseThrow(() -> Problem.invalid(
                        "%s has had no earlier Release in %s that was delivered and not rolled back. Name one with release=, or deploy another."
                                .formatted(app, state.name())));
        if (RunningApp.in(state, app)
                .filter(running -> running.release().equals(release))
                .isPresent()) {
            throw Problem.invalid(release + " is what runs in " + state.name() + ". Name an earlier Release.");
        }
        return DeploymentLog.of(state)
                .stay(release)
                .map(Stay::departure)
                .orElseThrow(() -> Problem.invalid(release + " has never run in " + state.name()
                        + ", so there is nothing to restore. Deploy it instead."));
    }

    /** If none may come, it is the running one, or else the newest, whose refusal then says what it lacks. */
    private ReleaseName newestFor(EnvironmentState target, String app, boolean unproven) {
        target.snapshot().apps().require(app);
        ReleaseName newest = new ReleaseName(
                app,
                ReleaseLog.of(target.snapshot())
                        .order(app)
                        .newest()
                        .map(ReleaseOrder.Turn::release)
                        .orElse(1));
        return unproven
                ? newest
                : next(target, app, turn -> true)
                        .map(turn -> new ReleaseName(app, turn.release()))
                        .or(() -> RunningApp.in(target, app).map(RunningApp::release))
                        .orElse(newest);
    }
}
