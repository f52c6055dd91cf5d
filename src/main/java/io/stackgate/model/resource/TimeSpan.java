package io.stackgate.model.resource;

import io.stackgate.base.binding.Matches;
import java.time.Duration;

/** A length of time as a Policy or an App writes it. */
@Matches(
        regex = "(?=.)([0-9]{1,8}d)?([0-9]{1,8}h)?([0-9]{1,8}m)?([0-9]{1,8}s)?",
        description = "a length of time such as 45s, 30m, 1h30m or 2d")
public record TimeSpan(String text) {
    private static final Duration LONGEST = Duration.ofDays(366);

    public TimeSpan {
        if (parse(text).compareTo(LONGEST) > 0) {
            throw new IllegalArgumentException(
                    text + " is longer than the limit of " + LONGEST.toDays() + "d. Shorten it.");
        }
    }

    public Duration length() {
        return parse(text);
    }

    private static Duration parse(String text) {
        return Duration.parse(text.replaceFirst("^(\\d+d)?", "P$1T").replaceFirst("T$", ""));
    }

    @Override
    public String toString() {
        return text;
    }
}
