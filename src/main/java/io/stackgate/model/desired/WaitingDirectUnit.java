package io.stackgate.model.desired;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A direct Unit that waits. It has no document, so its entry among the waiting Units is all that there is to say whose
 * it is. That entry is one line of text in gitopsctr's format.
 */
public record WaitingDirectUnit(String reason, Optional<String> partition) {

    private static final Pattern STORED =
            Pattern.compile("(.*); a direct Unit (?:of the partition '([^']+)' )?is not stored .*", Pattern.DOTALL);

    /** An entry that gitopsctr wrote is the reason alone. */
    public static WaitingDirectUnit read(String entry) {
        Matcher parts = STORED.matcher(entry);
        return parts.matches()
                ? new WaitingDirectUnit(parts.group(1), Optional.ofNullable(parts.group(2)))
                : new WaitingDirectUnit(entry, Optional.empty());
    }

    public String entry() {
        return reason + "; a direct Unit "
                + partition.map(name -> "of the partition '" + name + "' ").orElse("")
                + "is not stored while it waits, so apply it again once that is there";
    }
}
