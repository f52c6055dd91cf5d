package io.stackgate.workflow.checks;

import io.stackgate.base.binding.Default;
import io.stackgate.base.binding.Matches;
import org.jspecify.annotations.Nullable;

/**
 * What CI or a person says of a Release.
 *
 * @param release its number
 * @param assumeLive whether the reporter vouches that it was live, where nothing shows that
 */
public record CheckReport(
        String release,
        boolean passed,

        @Nullable
        @Matches(
                regex = "|https?://[^/\\s@<>]+(?:/[^\\s<>\\p{Cc}]*)?",
                description = "an http or https URL without a login")
        String url,

        @Nullable String summary,
        @Default("false") boolean assumeLive) {}
