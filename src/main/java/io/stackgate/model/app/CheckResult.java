package io.stackgate.model.app;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The latest that is known of one check, for what a Release delivers in one environment. It is part of a stored Change.
 *
 * @param summary what was measured or reported
 * @param by who reported it, or had it run
 */
public record CheckResult(
        String environment,
        String name,
        CheckState state,
        @Nullable String summary,
        @Nullable String url,
        @Nullable String by,
        @Nullable Instant time) {
    public String sentence() {
        String measured = summary == null ? "." : ": " + summary + (summary.matches(".*[.!?]") ? "" : ".");
        return "Its check %s %s in %s%s%s"
                .formatted(name, state.words(), environment, measured, url == null ? "" : " See <" + url + ">.");
    }
}
