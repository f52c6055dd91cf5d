package io.stackgate.project;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.binding.Tag;
import io.stackgate.base.document.Format;
import io.stackgate.base.tree.Revision;
import io.stackgate.base.tree.Tree;
import io.stackgate.model.resource.ApiGroups;
import io.stackgate.outside.git.BranchChange;
import io.stackgate.outside.git.CommitMessage;
import io.stackgate.outside.git.SignedRecordBranch;
import io.stackgate.project.roles.Caller;
import io.stackgate.project.roles.Person;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every time that an admin has accepted a {@linkplain BranchDamage damaged} branch as it was, oldest first. */
@Tag(field = "apiVersion", value = ApiGroups.STACKGATE)
@Tag(field = "kind", value = "Acceptances")
public record Acceptances(List<Accepted> accepted) {
    private static final String FILE = "acceptances.json";

    /**
     * One branch.
     *
     * @param revision its head at that time; null if it did not exist
     * @param evidence the commits that had shown the damage
     */
    public record Accepted(
            String branch,
            @Nullable Revision revision,
            List<Revision> evidence,
            Person by,
            String reason,
            Instant time) {}

    public static Acceptances of(Snapshot snapshot) {
        // A worker need not know the main instance's key. It asks only whether it may deliver from a branch again.
        Tree tree = snapshot.project().settings().worker()
                ? ledger(snapshot).readUnverified(snapshot.refs())
                : ledger(snapshot).read(snapshot.refs());
        return tree.file(FILE)
                .map(file -> snapshot.project().catalog().read(tree, file, Acceptances.class))
                .orElseGet(() -> new Acceptances(List.of()));
    }

    public Optional<Accepted> lastOf(String branch) {
        return accepted.stream().filter(one -> one.branch.equals(branch)).reduce((earlier, later) -> later);
    }

    public boolean covers(BranchDamage damage) {
        return damage.evidence().stream()
                .allMatch(commit -> accepted.stream()
                        .anyMatch(one -> one.branch.equals(damage.branch()) && one.evidence.contains(commit)));
    }

    public BranchChange add(Accepted more, Snapshot snapshot, Caller caller, Instant time, CommitMessage message) {
        Acceptances all = new Acceptances(
                Stream.concat(accepted.stream(), Stream.of(more)).toList());
        Tree tree = snapshot.objects()
                .emptyTree()
                .edit()
                .put(FILE, Format.JSON.write(Binder.write(all)))
                .build();
        return ledger(snapshot)
                .write(snapshot.refs(), tree, List.of(), caller.author(), time, caller.requesting(message));
    }

    private static SignedRecordBranch ledger(Snapshot snapshot) {
        return snapshot.project().ledger(SignedBranches.ACCEPTANCES);
    }
}
