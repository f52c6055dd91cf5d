package io.stackgate.server.web.page;

import static java.util.Comparator.comparing;

import io.stackgate.model.app.CheckState;
import io.stackgate.model.diff.Action;
import io.stackgate.model.observed.UnitOutcomeRecord;
import io.stackgate.model.state.UnitStatus;
import io.stackgate.query.Counts;
import io.stackgate.query.EnvironmentSummary;
import io.stackgate.query.ListedDocument;
import io.stackgate.query.UnitCondition;
import io.stackgate.query.apps.AppStatus;
import io.stackgate.workflow.review.ChangeState;
import java.util.List;
import java.util.Objects;

/**
 * A state in a colour, an icon and a word, so that the colour is never all there is.
 *
 * @param tone a class of the stylesheet
 * @param icon a symbol of the layout
 */
public record Badge(String tone, String icon, String label) {
    public static final Badge EMPTY = new Badge("quiet", "dash", "Empty");
    public static final Badge FAULT = new Badge("bad", "alert", "Fault");
    public static final Badge FAILED = new Badge("bad", "cross", "Failed");
    static final Badge DRIFTED = new Badge("bad", "alert", "Drifted");
    public static final Badge PASSED = new Badge("good", "check", "Passed");
    public static final Badge WARNING = new Badge("warn", "alert", "Warning");
    public static final Badge REFUSED = FAILED.saying("Refused");
    public static final Badge ABSENT = EMPTY.saying("Not there yet");
    public static final Badge BEHIND = new Badge("info", "up", "Behind");
    public static final Badge IN_REVIEW = new Badge("warn", "lock", "In review");

    public static final Badge SETTLED = PASSED.saying("Settled");
    public static final Badge STOPPED = new Badge("bad", "lock", "Stopped");

    public static Badge of(UnitCondition condition) {
        return switch (condition) {
            case FAILED -> FAILED;
            case DRIFTED -> DRIFTED;
            case WAIT, READY, MATERIALIZED, CLEAN -> of(UnitStatus.Reconciliation.valueOf(condition.name()));
        };
    }

    public static Badge of(UnitStatus.Reconciliation state) {
        return switch (state) {
            case WAIT -> new Badge("warn", "clock", "Waiting");
            case READY -> new Badge("info", "play", "Ready");
            case MATERIALIZED -> new Badge("calm", "box", "Materialized");
            case CLEAN -> new Badge("good", "check", "Clean");
        };
    }

    public static Badge of(UnitStatus unit) {
        UnitOutcomeRecord last = unit.lastOutcome();
        if (last != null && last.type() != UnitOutcomeRecord.Type.WAITING) {
            return last.type() == UnitOutcomeRecord.Type.UNVERIFIED
                    ? new Badge("warn", "alert", "Unverified")
                    : last.type() == UnitOutcomeRecord.Type.FAILED ? FAILED : DRIFTED;
        }
        return unit.observation() == UnitStatus.Observation.TAMPERED
                ? of(unit.observation())
                : of(unit.reconciliation());
    }

    public static Badge of(UnitStatus.Observation observation) {
        return switch (observation) {
            case CURRENT -> of(ListedDocument.Freshness.CURRENT);
            case STALE -> of(ListedDocument.Freshness.STALE);
            case MISSING -> new Badge("quiet", "dash", "Missing");
            case TAMPERED -> new Badge("bad", "alert", "Tampered");
            case NOT_APPLICABLE -> new Badge("quiet", "dash", "Not needed");
        };
    }

    public static Badge of(ListedDocument.Freshness freshness) {
        return switch (freshness) {
            case CURRENT -> new Badge("good", "check", "Current");
            case STALE -> new Badge("warn", "clock", "Stale");
            case ORPHAN -> new Badge("bad", "alert", "Orphan");
        };
    }

    public static Badge of(AppStatus.State state) {
        return switch (state) {
            case ABSENT -> ABSENT;
            case DELIVERING -> new Badge("info", "clock", "Delivering");
            case CHECKING -> new Badge("info", "clock", "Checking");
            case RENDERED -> EMPTY.saying("Rendered");
            case FAILED -> FAILED;
            case PROVEN -> PASSED.saying("Proven");
        };
    }

    public static Badge of(CheckState state) {
        return switch (state) {
            case WAITING -> new Badge("quiet", "clock", "Waiting");
            case RUNNING -> new Badge("info", "clock", "Running");
            case PASSED -> PASSED;
            case FAILED -> FAILED;
            case ERROR -> FAULT.saying("Could not run");
            case CUT_OFF -> WARNING.saying("Cut off");
        };
    }

    public static Badge of(ChangeState state) {
        return switch (state) {
            case OPEN -> new Badge("info", "change", "Open");
            case STALE -> new Badge("warn", "clock", "Stale");
            case LANDED -> new Badge("good", "check", "Landed");
            case REJECTED -> new Badge("bad", "cross", "Rejected");
            case WITHDRAWN -> new Badge("quiet", "dash", "Withdrawn");
            case BYPASSED -> new Badge("bad", "alert", "Bypassed");
        };
    }

    public static Badge of(Action action) {
        return switch (action) {
            case CREATED -> new Badge("good", "plus", "Created");
            case UPDATED -> new Badge("info", "pen", "Updated");
            case DELETING -> new Badge("bad", "cross", "Deleting");
            case REMOVED -> new Badge("bad", "cross", "Removed");
            case WAITING -> new Badge("warn", "clock", "Waiting");
        };
    }

    /** The state of the Unit that has the most left to do. */
    public static Badge worst(List<UnitStatus> units) {
        return units.stream()
                .min(comparing((UnitStatus unit) -> !of(unit).tone().equals(FAULT.tone()))
                        .thenComparing(UnitStatus::reconciliation))
                .map(Badge::of)
                .orElse(EMPTY);
    }

    /** The same for whole environments. */
    public static Badge overall(List<EnvironmentSummary> environments) {
        if (environments.stream().anyMatch(environment -> environment.fault() != null)) {
            return FAULT;
        }
        List<Counts> counts = environments.stream()
                .map(EnvironmentSummary::counts)
                .filter(Objects::nonNull)
                .toList();
        int waiting = counts.stream().mapToInt(Counts::waiting).sum();
        int ready = counts.stream().mapToInt(Counts::ready).sum();
        int failed = counts.stream().mapToInt(Counts::failed).sum();
        int drifted = counts.stream().mapToInt(Counts::drifted).sum();
        if (failed + drifted > 0) {
            return failed > 0 ? FAILED.saying(failed + " failed") : DRIFTED.saying(drifted + " drifted");
        }
        if (waiting > 0) {
            return of(UnitStatus.Reconciliation.WAIT).saying(waiting + " waiting");
        }
        if (ready > 0) {
            return of(UnitStatus.Reconciliation.READY).saying(ready + " to deliver");
        }
        return counts.stream().anyMatch(some -> some.units() > 0) ? SETTLED : EMPTY;
    }

    public Badge saying(String other) {
        return new Badge(tone, icon, other);
    }
}
