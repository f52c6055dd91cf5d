package io.stackgate.workflow.write;

import io.stackgate.outside.git.Plan;

/** Stands between a checked candidate and the desired branch of a gated environment. */
public interface Gate {

    /** Puts the candidate up for review, or lands it at once if the Policy asks for none. */
    Plan<WriteResult> admit(Checked checked);
}
