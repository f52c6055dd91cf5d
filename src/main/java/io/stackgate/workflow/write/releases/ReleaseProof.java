package io.stackgate.workflow.write.releases;

import io.stackgate.base.problem.Problem;
import io.stackgate.model.app.ReleaseName;
import io.stackgate.project.EnvironmentState;
import io.stackgate.workflow.write.proof.ProvingUnits;
import io.stackgate.workflow.write.proof.SoakTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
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

    /** It ran there with its Units' evidence, and was neither rolled back nor left drifted or failed. */
    public Standing in(EnvironmentState state, ReleaseName release) {
        DeploymentLog log = DeploymentLog.of(state);
        Optional<Stay.Departure> left = log.stay(release).map(Stay::departure);
        // What delivers the same as the running Release shares its fate.
        Optional<RunningApp> live = RunningApp.in(state, release.app())
                .filter(app -> app.release().equals(release)
                        || left.filter(then -> then.fingerprint().equals(app.fingerprint()))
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

    /** Proven in one of the target's sources, for as long as the target's Policy asks. */
    public Standing forPromotionTo(EnvironmentState target, ReleaseName release) {
        List<String> reasons = new ArrayList<>();
        for (String name : target.environment().allowedSources()) {
            try {
                EnvironmentState source = target.snapshot().environment(name);
                source.environment().requireValid();
                Standing standing = in(source, release);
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
