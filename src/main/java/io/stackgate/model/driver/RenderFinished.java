package io.stackgate.model.driver;

import java.time.Duration;

/**
 * The event that a Unit's files were asked for.
 *
 * @param renderer such as {@code helm}
 */
public record RenderFinished(String renderer, Result result, Duration took) {
    /** Where the files came from, if there are any. */
    public enum Result {
        CACHED,
        RENDERED,
        FAILED
    }
}
