package io.stackgate.server.notification;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.Oid;
import io.stackgate.model.observed.UnitOutcomeRecord;
import io.stackgate.model.resource.Address;
import io.stackgate.model.state.Catalog;
import io.stackgate.project.CacheKey;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Snapshot;
import io.stackgate.workflow.run.Run;
import io.stackgate.workflow.run.RunEnded;
import io.stackgate.workflow.run.RunRequest;
import io.stackgate.workflow.run.UnitResult;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Words the failures and the drift that a Run has met, and leaves out what has been told already. */
final class RunNews {
    private static final int LISTED_UNITS = 10;
    private static final int LONGEST_REASON = 500;

    /**
     * The data of run.failed and drift.detected.
     *
     * @param reason why the Run failed, if that was no one Unit's doing
     * @param units the first of the {@code unitCount} that are concerned
     */
    record Data(
            String run,
            RunRequest.Type runType,
            String requestedBy,
            @Nullable String reason,
            int unitCount,
            List<Concerned> units) {}

    record Concerned(String address, String reason) {}

    /** The Units, each with its version, on which the last Run of a project, environment and type failed. Git does not tell that if the failure was no Unit's, or its words differ each time. */
    private static final CacheKey<Map<RunRequest.Type, Map<Address, Optional<Oid>>>> FAILURES = new CacheKey<>();

    synchronized List<Notification> of(RunEnded ended, Snapshot snapshot) {
        Run run = ended.run();
        Optional<EnvironmentState> state = new Faults().attempt(() -> snapshot.environment(run.environment()));
        List<Notification> news = new ArrayList<>();
        List<UnitResult> failed = units(run, UnitResult.Kind.FAILED).toList();
        if (isFailureToTell(ended, failed, state)) {
            String where = failed.isEmpty() ? "" : " for " + Wording.count(failed.size(), "Unit");
            news.add(of(ended, EventType.RUN_FAILED, "A " + run.type() + " Run failed" + where, run.reason(), failed));
        }
        // Known drift is not recorded again, so only the Run that found it first, on any instance, is named in Git.
        List<UnitResult> drifted = units(run, UnitResult.Kind.DRIFTED)
                .filter(unit -> state.flatMap(now -> now.observed().outcome(unit.address()))
                        .filter(last -> last.type() == UnitOutcomeRecord.Type.DRIFTED
                                && last.run().equals(run.id()))
                        .isPresent())
                .toList();
        if (!drifted.isEmpty()) {
            String headline = "Drift was found in " + Wording.count(drifted.size(), "Unit");
            news.add(of(ended, EventType.DRIFT_DETECTED, headline, null, drifted));
        }
        return news;
    }

    /** The service retries a failed Run for as long as it takes, which is no news while the same Units fail. */
    private boolean isFailureToTell(RunEnded ended, List<UnitResult> failed, Optional<EnvironmentState> state) {
        Run run = ended.run();
        var failures = ended.project().caches(run.environment()).get(FAILURES, HashMap::new);
        // Units may have failed before a Run was cancelled. Git has that now, so no later Run would tell of it.
        if (run.result() != Run.Result.FAILED && failed.isEmpty()) {
            failures.remove(run.type());
            return false;
        }
        if (!ended.automatic()) {
            return true;
        }
        Map<Address, Optional<Oid>> versions = failed.stream()
                .collect(toMap(
                        UnitResult::address,
                        unit -> state.flatMap(now -> Catalog.locate(
                                        now.desired().tree(),
                                        unit.address().id().stem()))
                                .map(Entry::id)));
        boolean toldHere = versions.equals(failures.put(run.type(), versions));
        boolean toldAnywhere = run.reason() == null
                && state.filter(now -> versions.entrySet().stream()
                                .allMatch(unit -> failedBefore(now, unit.getKey(), unit.getValue(), run)))
                        .isPresent();
        return !toldHere && !toldAnywhere;
    }

    /** The same failure is not recorded again, so Git names the Run that met it first, on any instance. */
    private static boolean failedBefore(EnvironmentState state, Address unit, Optional<Oid> version, Run run) {
        UnitOutcomeRecord.Type failure = run.type() == RunRequest.Type.VERIFY
                ? UnitOutcomeRecord.Type.UNVERIFIED
                : UnitOutcomeRecord.Type.FAILED;
        return state.observed()
                .outcome(unit)
                .filter(last -> last.type() == failure
                        && version.equals(Optional.of(last.unitBlob()))
                        && !last.run().equals(run.id()))
                .isPresent();
    }

    private static Stream<UnitResult> units(Run run, UnitResult.Kind outcome) {
        return run.units().stream().filter(unit -> unit.outcome() == outcome);
    }

    private static Notification of(
            RunEnded ended, EventType type, String headline, @Nullable String reason, List<UnitResult> units) {
        Run run = ended.run();
        List<Concerned> listed = units.stream()
                .limit(LISTED_UNITS)
                .map(unit ->
                        new Concerned(unit.address().value(), Notification.shortened(unit.reason(), LONGEST_REASON)))
                .toList();
        String why = reason == null ? null : Notification.shortened(reason, LONGEST_REASON);
        return new Notification(
                UUID.randomUUID(),
                type,
                ended.project().name(),
                run.environment(),
                "environments/" + run.environment() + "/runs/" + run.id(),
                requireNonNull(run.endedAt()),
                headline,
                Stream.concat(
                                Stream.ofNullable(why),
                                listed.stream().map(unit -> unit.address() + ": " + unit.reason()))
                        .toList(),
                new Data(run.id(), run.type(), run.requestedBy(), why, units.size(), listed));
    }
}
