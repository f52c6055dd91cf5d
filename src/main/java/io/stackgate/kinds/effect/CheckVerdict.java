package io.stackgate.kinds.effect;

import org.jspecify.annotations.Nullable;

/**
 * What a check has found.
 *
 * @param summary what was measured, in one line
 * @param url where to see more
 */
public record CheckVerdict(
        boolean passed, String summary, @Nullable String url, String log) {}
