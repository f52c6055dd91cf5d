package io.stackgate.web;

import io.stackgate.reconcile.Run;
import io.stackgate.reconcile.RunSummary;
import io.stackgate.reconcile.UnitResult;
import java.util.List;
import org.springframework.util.StringUtils;

/** How Runs and their Units look. Templates know it as {@code looks}. */
record RunBadges() {

    private static final List<String> TONES = List.of("bad", "info", "warn", "quiet", "good");

    public Badge run(RunSummary run) {
        if (run.result() == null) {
            return run.state() == Run.State.QUEUED
                    ? new Badge("quiet", "clock", "Queued")
                    : unit(UnitResult.Kind.RUNNING);
        }
        return unit(
                switch (run.result()) {
                    case CLEAN -> UnitResult.Kind.CLEAN;
                    case WAITING -> UnitResult.Kind.WAITING;
                    case DRIFTED -> UnitResult.Kind.DRIFTED;
                    case FAILED -> UnitResult.Kind.FAILED;
                    case CANCELLED -> UnitResult.Kind.CANCELLED;
                });
    }

    public Badge unit(UnitResult.Kind outcome) {
        String label = StringUtils.capitalize(outcome.toString().replace('-', ' '));
        return switch (outcome) {
            case PENDING -> new Badge("quiet", "clock", label);
            case RUNNING -> new Badge("info", "play", label);
            case RECONCILED, CLEAN, PLANNED, IN_SYNC, DELETED -> new Badge("good", "check", label);
            case UNVERIFIABLE, CANCELLED -> new Badge("quiet", "dash", label);
            case WAITING -> new Badge("warn", "clock", label);
            case DRIFTED -> Badge.DRIFTED;
            case FAILED -> Badge.FAILED;
        };
    }

    static int urgency(UnitResult result) {
        return TONES.indexOf(new RunBadges().unit(result.outcome()).tone());
    }
}
