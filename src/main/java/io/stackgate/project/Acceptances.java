package io.stackgate.project;

import static java.util.Objects.requireNonNull;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.binding.Default;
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
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the project expects of its other branches.
 *
 * @param accepted every time that an admin has accepted a {@linkplain BranchDamage damaged} branch as it was, oldest first
 * @param stops the last stop on each branch of controls, so that an instance which has never seen that branch can miss it
 */
@Tag(field = "apiVersion", value = ApiGroups.STACKGATE)
@Tag(field = "kind", value = "Acceptances")
public record Acceptances(
        List<Accepted> accepted, @Default("{}") Map<String, Revision> stops) {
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
                .orElseGet(() -> new Acceptances(List.of(), Map.of()));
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
        Map<String, Revision> left = new TreeMap<>(stops);
        left.remove(more.branch);
        return new Acceptances(Stream.concat(accepted.stream(), Stream.of(more)).toList(), left)
                .write(List.of(), snapshot, caller, time, message);
    }

    /** Keeps the stop's commit too, so that it can be put back. Where no known key has signed the branch, writing would hide that. */
    public static List<BranchChange> noteStop(BranchChange stop, Snapshot snapshot, Caller caller, Instant time) {
        if (ledger(snapshot).isUnsigned(snapshot.refs())) {
            return List.of();
        }
        Acceptances before = of(snapshot);
        Revision commit = requireNonNull(stop.to());
        Map<String, Revision> stops = new TreeMap<>(before.stops);
        stops.put(stop.branch(), commit);
        // The stop must not become the first parent, which would make its history that of this branch.
        List<BranchChange> root =
                snapshot.refs().branch(SignedBranches.ACCEPTANCES).isPresent()
                        ? List.of()
                        : List.of(
                                before.write(List.of(), snapshot, caller, time, CommitMessage.of("Begin the record")));
        BranchChange note = new Acceptances(before.accepted, stops)
                .write(
                        List.of(commit),
                        snapshot.with(root),
                        caller,
                        time,
                        CommitMessage.of("Note the stop on " + stop.branch()));
        return Stream.concat(root.stream(), Stream.of(note)).toList();
    }

    private BranchChange write(
            List<Revision> keep, Snapshot snapshot, Caller caller, Instant time, CommitMessage message) {
        Tree tree = snapshot.objects()
                .emptyTree()
                .edit()
                .put(FILE, Format.JSON.write(Binder.write(this)))
                .build();
        return ledger(snapshot).write(snapshot.refs(), tree, keep, caller.author(), time, caller.requesting(message));
    }

    private static SignedRecordBranch ledger(Snapshot snapshot) {
        return snapshot.project().ledger(SignedBranches.ACCEPTANCES);
    }
}
