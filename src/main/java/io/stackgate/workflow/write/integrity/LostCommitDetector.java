package io.stackgate.workflow.write.integrity;

import io.stackgate.project.BranchDamage;
import io.stackgate.project.EnvironmentState;
import java.util.List;

/** Records that have seen commits on a branch, and so can tell a loss that this instance was not there to see. */
public interface LostCommitDetector {
    /** What the records of one environment miss, on its desired branch or on a signed one. */
    List<BranchDamage> missing(EnvironmentState state);
}
