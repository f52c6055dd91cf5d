package io.stackgate.workflow.run;

import io.stackgate.kinds.effect.EffectContext;
import io.stackgate.model.desired.Unit;
import io.stackgate.model.resource.Stored;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.settings.EnvironmentSettings;
import java.time.Clock;
import java.util.function.Function;
import org.springframework.stereotype.Component;

/** Lets work that is no Run call programs as a driver does: isolated, bounded, and with secrets hidden. */
@Component
public record EffectsOutsideRuns(RescuedStates rescued, Clock clock) {
    public <T> T perform(
            EnvironmentState state, Stored<Unit> unit, EnvironmentSettings settings, Function<EffectContext, T> work) {
        String token = LeaseKeeper.newToken();
        ActiveRun unlisted = new ActiveRun(
                token,
                state.project(),
                state.name(),
                RunRequest.automatic(RunRequest.Type.VERIFY),
                settings,
                new RunLog(ProcessBuilder.Redirect.DISCARD.file().toPath()),
                clock.instant());
        try (RunningEffect effect = new RunningEffect(unlisted, state, unit, token, rescued, clock)) {
            return work.apply(effect);
        }
    }
}
