package io.stackgate.project.controls;

import io.stackgate.base.problem.Wording;
import io.stackgate.project.roles.Person;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** Who stepped in, when and why. */
public record Intervention(Person by, String reason, Instant time) {
    /** Such as "by ci at 2030-01-07T07:00:00Z: 'incident'". */
    public String inWords() {
        return "by %s at %s: %s"
                .formatted(Wording.oneLine(by.name()), time.truncatedTo(ChronoUnit.SECONDS), Wording.quote(reason));
    }
}
