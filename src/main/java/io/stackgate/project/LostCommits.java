package io.stackgate.project;

import io.stackgate.base.binding.Tag;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.resource.ApiGroups;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The commits that this instance has seen vanish from a desired or a signed branch. */
@Tag(field = "apiVersion", value = ApiGroups.STACKGATE)
@Tag(field = "kind", value = "LostCommits")
record LostCommits(List<Lost> lost) {
    /**
     * The head that a branch had.
     *
     * @param lastAccepted the time of the branch's last acceptance until then. Any other covers this loss, also one
     *     that was given on a replica which has seen another head go
     */
    record Lost(String branch, Revision revision, @Nullable Instant lastAccepted) {
        boolean stillCounts(Snapshot now) {
            return !now.holds(branch, revision)
                    && Acceptances.of(now)
                            .lastOf(branch)
                            .filter(last -> !last.time().equals(lastAccepted))
                            .isEmpty();
        }
    }
}
