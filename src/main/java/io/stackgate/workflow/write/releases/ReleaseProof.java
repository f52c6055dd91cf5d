package io.stackgate.workflow.write.releases;

import static java.util.stream.Collectors.joining;

import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Problem;
import io.stackgate.model.app.CarriedRelease;
import io.stackgate.model.app.Check;
import io.stackgate.model.app.CheckResult;
import io.stackgate.model.app.CheckState;
import io.stackgate.model.app.ReleaseName;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Snapshot;
import io.stackgate.workflow.write.proof.ProvingUnits;
import io.stackgate.workflow.write.proof.SoakTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.springframework.stereotype.Component;

/** The one definition of where a Release is proven. */
@Component
public record ReleaseProof(SoakTime soak) {
    /** How a Release stands in an environment. */
    public sealed interface Standing {}

    /** {@code app} is the state that proves it, which may be an earlier one. */
    public record Proven(RunningApp app) implements Standing {}

    /** {@code why} is one or more sentences. */
    public record Lacking(String why) implements Standing {}

    /** It ran there with its Units' evidence, passed every check that is asked there, and was neither rolled back nor left drifted or failed. */
    public Standing in(EnvironmentState state, ReleaseName release) {
        return in(state, release, DeclaredChecks.in(state).required());
    }

    /** Whether it is proven, or lacks only the verdict of checks that its App has gained since. Those may have come with its successor. */
    public boolean isWorthRestoring(EnvironmentState state, ReleaseName release) {
        Snapshot snapshot = state.snapshot();
        DeclaredChecks declared = DeclaredChecks.in(state);
        Predicate<String> isNewer = check -> !declared.required().contains(check)
                && snapshot.appsIn(snapshot.objects()
                                .tree(ReleaseLog.of(snapshot).require(release).revision()))
                        .find(release.app())
                        .filter(then -> then.checks(state.name()).stream()
                                .map(Check::name)
                                .noneMatch(check::equals))
                        .isPresent();
        return delivery(state, release) instanceof Proven
                && declared.resultsOf(release).stream()
                        .allMatch(result -> result.state() == CheckState.PASSED
                                || (result.state() != CheckState.FAILED && isNewer.test(result.name())));
    }

    /** With where it is proven now, and how its checks stand. */
    public CarriedRelease withEvidence(Snapshot snapshot, CarriedRelease carried) {
        ReleaseName release = ReleaseName.of(carried.app(), carried.release());
        List<EnvironmentState> environments = snapshot.apps().find(release.app()).stream()
                .flatMap(app -> app.environments().stream())
                .flatMap(name -> new Faults().attempt(() -> snapshot.environment(name)).stream())
                .toList();
        return carried.withEvidence(
                environments.stream()
                        .filter(state ->
                                new Faults().attempt(() -> in(state, release)).orElse(null) instanceof Proven)
                        .map(EnvironmentState::name)
                        .toList(),
                environments.stream()
                        .flatMap(state -> new Faults()
                                .attempt(() -> DeclaredChecks.in(state).resultsOf(release)).orElse(List.of()).stream())
                        .toList());
    }

    private static Standing in(EnvironmentState state, ReleaseName release, List<String> required) {
        Standing delivery = delivery(state, release);
        if (state.snapshot().apps().find(release.app()).isEmpty()) {
            return new Lacking("Its App's file is gone or has a fault, so its checks are not known.");
        } else if (delivery instanceof Lacking lacking) {
            return new Lacking(lacking.why
                    + new DeclaredChecks(state, required)
                            .resultsOf(release).stream()
                                    .filter(result -> result.state() == CheckState.FAILED)
                                    .map(result -> " " + result.sentence())
                                    .collect(joining()));
        }
        String open = new DeclaredChecks(state, required)
                .resultsOf(release).stream()
                        .filter(result -> result.state() != CheckState.PASSED)
                        .map(CheckResult::sentence)
                        .collect(joining(" "));
        return open.isEmpty() ? delivery : new Lacking(open);
    }

    private static Standing delivery(EnvironmentState state, ReleaseName release) {
        DeploymentLog log = DeploymentLog.of(state);
        Optional<Stay.Departure> left = log.stay(release).map(Stay::departure);
        // What delivers the same as the running Release shares its fate.
        Optional<RunningApp> live = RunningApp.in(state, release.app())
                .filter(app -> app.release().equals(release)
                        || left.filter(then ->
                                        !then.abandoned() && then.fingerprint().equals(app.fingerprint()))
                                .isPresent());
        if (live.isPresent()) {
            return live.get()
                    .lacking()
                    .<Standing>map(why -> new Lacking("It has no evidence in " + state.name() + ". " + why))
                    .orElseGet(() -> new Proven(live.get()));
        } else if (left.isEmpty()) {
            return new Lacking("It has not run in " + state.name() + ".");
        } else if (log.wasRolledBack(release)) {
            return new Lacking("It was rolled back in " + state.name() + ".");
        } else if (left.get().lacking() != null) {
            return new Lacking("It left " + state.name() + " without evidence. "
                    + left.get().lacking());
        } else if (!state.snapshot()
                .holds(state.environment().desiredRef(), left.get().desiredRevision())) {
            return new Lacking("The history of " + state.name() + " no longer has it.");
        }
        EnvironmentState then = state.withDesired(left.get().desiredRevision());
        return new Proven(new RunningApp(
                release,
                Optional.ofNullable(left.get().observedRevision())
                        .map(then::withObserved)
                        .orElse(then)));
    }

    /** Proven in one of the target's sources, with the checks and for as long as the target's Policy asks. */
    public Standing forPromotionTo(EnvironmentState target, ReleaseName release) {
        List<String> reasons = new ArrayList<>();
        for (String name : target.environment().allowedSources()) {
            try {
                EnvironmentState source = target.snapshot().environment(name);
                source.environment().requireValid();
                Standing standing =
                        in(source, release, target.environment().policy().requireChecks());
                if (standing instanceof Proven proven) {
                    soak.require(
                            new ProvingUnits(proven.app.state(), Set.copyOf(proven.app.units())::contains),
                            target.environment());
                    return proven;
                }
                reasons.add(((Lacking) standing).why);
            } catch (Problem notYet) {
                if (notYet.code().isTransient()) {
                    throw notYet;
                }
                reasons.add(notYet.detail());
            }
        }
        return new Lacking(String.join(" ", reasons));
    }

    /** Why the Release may not be deployed to an environment without a reason, if it may not. */
    public Optional<String> whyNot(EnvironmentState target, ReleaseName release) {
        boolean free = target.environment().allowedSources().isEmpty()
                || RunningApp.in(target, release.app())
                        .filter(app -> app.release().equals(release))
                        .isPresent();
        return !free && forPromotionTo(target, release) instanceof Lacking lacking
                ? Optional.of(lacking.why)
                : Optional.empty();
    }
}
