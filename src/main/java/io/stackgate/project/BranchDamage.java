package io.stackgate.project;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.tree.Revision;
import io.stackgate.outside.git.Refs;
import java.util.List;

/**
 * A branch that is not as the service left it, so that what it should say is not known.
 *
 * @param evidence the commits that show it. Once an admin has accepted the branch, they no longer do
 */
public record BranchDamage(String branch, String cause, List<Revision> evidence) {
    public static BranchDamage unsigned(String branch, Revision head) {
        return new BranchDamage(
                branch,
                "The branch " + branch
                        + " has no commit that is signed with a known key. Start the service with the key that signed it, or list that key's public half in stackgate.trusted-signing-keys.",
                List.of(head));
    }

    /** {@code witness} has seen the commit on the branch, such as "Change 7". */
    public static BranchDamage lost(String branch, Refs now, Revision commit, String witness) {
        return new BranchDamage(
                branch,
                "The branch %s %s the commit %s, which %s has seen there. Put it back with 'git push --force origin %3$s:refs/heads/%1$s'."
                        .formatted(
                                branch,
                                now.branch(branch).isEmpty() ? "has been deleted, and with it" : "has lost",
                                commit,
                                witness),
                List.of(commit));
    }

    /** The cause, and both cures. */
    public String inWords() {
        return cause
                + " Or an admin accepts the branch as it is, on the project's Health page or with POST accept-state.";
    }

    public static void requireNone(List<BranchDamage> found) {
        if (!found.isEmpty()) {
            throw new Problem(
                    ErrorCode.DAMAGED_STATE,
                    found.stream().map(damage -> Fault.of(damage.inWords())).toList());
        }
    }
}
