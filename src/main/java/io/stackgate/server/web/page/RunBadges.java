package io.stackgate.server.web.page;

import io.stackgate.workflow.run.Run;
import io.stackgate.workflow.run.RunSummary;
import io.stackgate.workflow.run.UnitResult;
import java.util.List;
import org.springframework.util.StringUtils;

/** How Runs and their Units look.  */
public final class RunBadges {

    private static final List<String> TONES = List.of("bad", "info", "warn", "quiet", "good");

    private RunBadges() {}

    static Badge run(RunSummary run) {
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

    static Badge unit(UnitResult.Kind outcome) {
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

    public static int urgency(UnitResult result) {
        return TONES.indexOf(unit(result.outcome()).tone());
    }
}
