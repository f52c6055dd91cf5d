package io.stackgate.base.tree;

import com.fasterxml.jackson.annotation.JsonValue;
import io.stackgate.base.binding.Matches;
import java.util.Optional;
import java.util.regex.Pattern;

/** One exact commit. */
@Matches(regex = Revision.FORM, description = "an exact commit of 40 lower-case hex digits")
public record Revision(@JsonValue String hex) {
    /** What stands for the head of a branch that does not exist. */
    public static final String NONE = "0".repeat(40);

    static final String FORM = "[0-9a-f]{40}";
    private static final Pattern EXACT = Pattern.compile(FORM);

    public static Optional<Revision> parse(String text) {
        return EXACT.matcher(text).matches() ? Optional.of(new Revision(text)) : Optional.empty();
    }

    public String abbreviated() {
        return hex.substring(0, 12);
    }

    @Override
    public String toString() {
        return hex;
    }
}
