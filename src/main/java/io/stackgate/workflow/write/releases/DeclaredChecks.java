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

    /** How they stand for a Release that runs here, or has. Removing a check does not take back its failure. */
    public List<CheckResult> resultsOf(ReleaseName release) {
        List<Check> all = of(release.app());
        if (all.isEmpty() && !CheckLog.hasAny(state, release.app())) {
            return List.of();
        }
        return CheckLog.of(state, release).stream().flatMap(log -> Stream.concat(
                all.stream().map(log::result),
                log.names().stream().filter(name -> all.stream().noneMatch(check -> check.name().equals(name))).flatMap(name -> log.failure(name).stream()))).toList();
    }

    /** Why a result would not be about this Release yet, if it would not. */
    public Optional<String> whyTooEarly(RunningApp running, Check check) {
        return running.statuses().stream()
                .filter(unit -> !unit.isProven(true))
                .findFirst()
                .map(unit -> "It is not delivered. " + unit.reason())
                .or(() -> of(running.release().app()).stream()
                        .filter(other -> other.tellsItIsLive() && !check.tellsItIsLive())
                        .map(other -> CheckLog.of(running).result(other))
                        .filter(result -> result.state() != CheckState.PASSED)
                        .findFirst()
                        .map(result -> "It is not known to be live. " + result.sentence()));
    }
}
