package io.stackgate.workflow.write.releases;

import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.model.app.Check;
import io.stackgate.model.app.CheckResult;
import io.stackgate.model.app.CheckState;
import io.stackgate.model.app.ReleaseName;
import io.stackgate.project.EnvironmentState;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The checks that are asked of Apps in one environment, by the default branch's head.
 *
 * @param required what the Policies of the environments after it ask of every App
 */
public record DeclaredChecks(EnvironmentState state, List<String> required) {
    public static DeclaredChecks in(EnvironmentState state) {
        return new DeclaredChecks(
                state,
                state.snapshot().controls().declared().stream()
                        .filter(target -> target.allowedSources().contains(state.name()))
                        .flatMap(target -> target.policy().requireChecks().stream())
                        .distinct()
                        .toList());
    }

    /** The App's own, and then those required ones that it lacks, which have to be reported. */
    public List<Check> of(String app) {
        List<Check> own = state.snapshot()
                .apps()
                .find(app)
                .map(found -> found.checks(state.name()))
                .orElse(List.of());
        return Stream.concat(
                        own.stream(),
                        required.stream()
                                .filter(name -> own.stream()
                                        .noneMatch(check -> check.name().equals(name)))
                                .map(Check::reportedAs))
                .toList();
    }

    public Check require(String app, String name) {
        state.snapshot().apps().require(app);
        List<Check> all = of(app);
        return all.stream()
                .filter(check -> check.name().equals(name))
                .findFirst()
                .orElseThrow(() -> Problem.notFound("The App %s has no check %s in %s. %s"
                        .formatted(
                                app,
                                Wording.quote(name),
                                state.name(),
                                Wording.choices(
                                        name, all.stream().map(Check::name).toList()))));
    }

    /**
     * How they stand for a Release that runs here, or has. Removing a check does not take back its failure. One that is added or changed asks nothing of
     * a Release that has left, unless a Policy requires it.
     */
    public List<CheckResult> resultsOf(ReleaseName release) {
        List<Check> declared = of(release.app());
        CheckLog log = declared.isEmpty() && !CheckLog.hasAny(state, release.app())
                ? null
                : CheckLog.of(state, release).orElse(null);
        if (log == null) {
            return List.of();
        }
        Optional<List<String>> then = log.log()
                .stay(release)
                .map(Stay::departure)
                .filter(left -> !RunningApp.in(state, release.app())
                        .map(RunningApp::fingerprint)
                        .equals(Optional.of(log.fingerprint())))
                .map(Stay.Departure::checks);
        List<CheckResult> asked = declared.stream()
                .flatMap(check -> then.isEmpty() || required.contains(check.name())
                        ? Stream.of(log.result(check))
                        : Stream.of(check.name())
                                .filter(then.get()::contains)
                                .map(name -> log.failure(name).orElseGet(() -> log.result(name))))
                .toList();
        Optional<CheckResult> firstWaiting = asked.stream()
                .filter(result -> result.state() == CheckState.WAITING)
                .findFirst();
        return Stream.concat(
                        asked.stream()
                                .map(result ->
                                        firstWaiting.equals(Optional.of(result)) ? explained(result, release) : result),
                        log.names().stream()
                                .filter(name -> asked.stream()
                                        .noneMatch(result -> result.name().equals(name)))
                                .flatMap(name -> log.failure(name).stream()))
                .toList();
    }

    /** One that waits for someone's word says so. */
    public CheckResult explained(CheckResult result, ReleaseName release) {
        return result.state() != CheckState.WAITING
                ? result
                : RunningApp.in(state, release.app())
                        .filter(running -> running.release().equals(release))
                        .flatMap(running -> new Liveness(running).whyUnconfirmed())
                        .map(why -> new CheckResult(state.name(), result.name(), result.state(), why, null, null, null))
                        .orElse(result);
    }
}
