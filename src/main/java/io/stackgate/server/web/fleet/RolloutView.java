package io.stackgate.server.web.fleet;

import static java.util.Comparator.comparing;

import io.stackgate.server.web.page.Badge;
import io.stackgate.server.web.page.TemplateFormats;
import io.stackgate.workflow.fleet.Rollout;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A rollout as a page shows it.
 *
 * @param next the wave that can be opened now, if any
 */
record RolloutView(
        Rollout source,
        Badge state,
        List<Wave> waves,
        @Nullable String next) {
    private static final int NAMED = 4;

    /**
     * One wave.
     *
     * @param named a few of its clusters, those with the most left to do first
     * @param more how many others it has
     */
    record Wave(String name, Badge state, String progress, List<Step> named, int more) {}

    /** One cluster. It has a reason only where its state does not say it all. */
    record Step(
            String cluster,
            Badge state,
            @Nullable String reason,
            @Nullable String change) {}

    static RolloutView of(Rollout rollout) {
        Optional<Rollout.Wave> current = rollout.waves().stream()
                .filter(wave -> wave.stage() != Rollout.Stage.PROVEN)
                .findFirst();
        Badge state = current.map(wave -> switch (wave.stage()) {
                    case FAILED -> Badge.FAILED.saying("Stopped");
                    case BEHIND ->
                        rollout.ended() != null
                                ? Badge.WARNING.saying("Ended")
                                : rollout.outstanding() ? underWay() : Badge.BEHIND.saying("Not started");
                    default -> rollout.outstanding() ? underWay() : of(wave.stage());
                })
                .orElse(Badge.PASSED.saying("Complete"));
        return new RolloutView(
                rollout,
                state,
                rollout.waves().stream().map(RolloutView::of).toList(),
                current.filter(wave -> wave.stage() == Rollout.Stage.BEHIND)
                        .map(Rollout.Wave::name)
                        .orElse(null));
    }

    private static Badge underWay() {
        return new Badge("info", "play", "Under way");
    }

    private static Wave of(Rollout.Wave wave) {
        List<Rollout.Step> steps = wave.clusters();
        long proven = steps.stream()
                .filter(step -> step.stage() == Rollout.Stage.PROVEN)
                .count();
        return new Wave(
                wave.name(),
                of(wave.stage()),
                proven + " of " + TemplateFormats.counted(steps.size(), "cluster") + " proven",
                steps.stream()
                        .sorted(comparing(Rollout.Step::stage))
                        .limit(NAMED)
                        .map(RolloutView::of)
                        .toList(),
                Math.max(0, steps.size() - NAMED));
    }

    private static Step of(Rollout.Step step) {
        String reason = switch (step.stage()) {
            case FAILED, UNPROVEN -> step.reason();
            case ABSENT -> "It does not have the stack yet.";
            case BEHIND, IN_REVIEW, PROVEN -> null;
        };
        return new Step(step.cluster(), of(step.stage()), reason, step.change());
    }

    private static Badge of(Rollout.Stage stage) {
        return switch (stage) {
            case FAILED -> Badge.FAILED;
            case ABSENT -> Badge.ABSENT;
            case BEHIND -> Badge.BEHIND;
            case IN_REVIEW -> Badge.IN_REVIEW;
            case UNPROVEN -> new Badge("warn", "clock", "Awaits evidence");
            case PROVEN -> Badge.PASSED.saying("Proven");
        };
    }
}
