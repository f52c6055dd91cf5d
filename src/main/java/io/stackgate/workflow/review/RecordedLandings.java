package io.stackgate.workflow.review;

import io.stackgate.outside.git.Commit;
import io.stackgate.project.Snapshot;
import io.stackgate.workflow.write.proof.LandingTimes;
import java.time.Clock;
import java.time.Instant;
import org.springframework.stereotype.Component;

/** Takes a reviewed commit's time of landing from its Change. One whose arrival is not recorded yet has only just come. */
@Component
record RecordedLandings(Clock clock) implements LandingTimes {

    @Override
    public Instant of(Snapshot snapshot, Commit commit) {
        return new ChangeLog(snapshot)
                .landedBy(commit)
                .map(change -> change.ending() == null
                        ? clock.instant()
                        : change.ending().time())
                .orElse(commit.time());
    }
}
