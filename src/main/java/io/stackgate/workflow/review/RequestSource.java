package io.stackgate.workflow.review;

import io.stackgate.project.Snapshot;
import io.stackgate.workflow.write.Operation;
import java.util.Optional;

/** Something that makes requests out of state of its own, which may have moved on by the time that a Change is refreshed. */
public interface RequestSource {
    /** What it would ask for now in place of a Change's request, if that is one of its own. */
    Optional<Operation> asOfNow(Snapshot snapshot, ChangeRecord change, Operation asked);
}
