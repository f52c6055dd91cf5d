package io.stackgate.workflow.write;

import io.stackgate.outside.git.TransactionPlan;

/** Stands between a checked candidate and the desired branch of a gated environment. */
public interface WriteGate {

    /** Puts the candidate up for review, or lands it at once if the Policy asks for none. */
    TransactionPlan<WriteResult> admit(CheckedWrite checked);
}
