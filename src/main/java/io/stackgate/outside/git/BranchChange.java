package io.stackgate.outside.git;

import io.stackgate.base.tree.Revision;
import java.util.List;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.transport.ReceiveCommand;
import org.jspecify.annotations.Nullable;

/** Moves a branch, provided that it is still where it was seen. Null stands for a branch that does not exist. */
public record BranchChange(
        String branch, @Nullable Revision from, @Nullable Revision to) {

    public static List<BranchChange> withoutDeletions(List<BranchChange> changes) {
        return changes.stream().filter(change -> change.to != null).toList();
    }

    public String ref() {
        return Constants.R_HEADS + branch;
    }

    ReceiveCommand command() {
        return new ReceiveCommand(ObjectStore.id(from), ObjectStore.id(to), ref());
    }

    /** Such as gitopsctr/candidates. A host's protection usually covers all of one family alike. */
    public static String familyOf(String branch) {
        return branch.replaceFirst("^([^/]+/[^/]+)/.*", "$1");
    }
}
