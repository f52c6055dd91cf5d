package io.stackgate.workflow.fleet;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.document.Format;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Tree;
import io.stackgate.base.tree.TreeEdit;
import io.stackgate.outside.git.BranchChange;
import io.stackgate.outside.git.CommitMessage;
import io.stackgate.outside.git.SignedRecordBranch;
import io.stackgate.project.SignedBranches;
import io.stackgate.project.Snapshot;
import io.stackgate.project.controls.Sandboxes;
import io.stackgate.project.roles.Caller;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The fleets' records and their sandbox Environments, on a branch that only the service's signature counts on. */
public final class FleetLog {
    private static final String FOLDER = "fleets";

    private final Snapshot snapshot;
    private final SignedRecordBranch ledger;
    private final Tree tree;

    public FleetLog(Snapshot snapshot) {
        this.snapshot = snapshot;
        ledger = snapshot.project().ledger(SignedBranches.FLEETS);
        tree = ledger.read(snapshot.refs());
    }

    /** Those that are up, or on their way down. */
    public List<FleetRecord> all() {
        Tree folder = tree.subtree(FOLDER);
        return folder.children().stream()
                .map(file -> snapshot.project().catalog().read(folder, file, FleetRecord.class))
                .toList();
    }

    public Optional<FleetRecord> find(String name) {
        return all().stream().filter(record -> record.name().equals(name)).findFirst();
    }

    FleetRecord require(String name) {
        return find(name)
                .orElseThrow(() -> Problem.notFound("No fleet " + Wording.quote(name) + " is up. "
                        + Wording.choices(
                                name, all().stream().map(FleetRecord::name).toList())));
    }

    /** Stores a record with its sandboxes, unless it is stored as it is. One that is down and has nothing left goes. */
    List<BranchChange> write(FleetRecord record, Caller caller, Instant time, String subject) {
        TreeEdit edit = tree.edit();
        find(record.name())
                .ifPresent(earlier -> earlier.sandboxes().forEach(name -> edit.remove(Sandboxes.path(name))));
        record.sandboxes().forEach(name -> edit.put(Sandboxes.path(name), Sandboxes.document(name)));
        String path = FOLDER + "/" + record.name() + ".json";
        Tree next = (record.down() && record.clusters().isEmpty()
                        ? edit.remove(path)
                        : edit.put(path, Format.JSON.write(Binder.write(record))))
                .build();
        return next.id().equals(tree.id())
                ? List.of()
                : List.of(ledger.write(
                        snapshot.refs(),
                        next,
                        List.of(),
                        caller.author(),
                        time,
                        caller.requesting(CommitMessage.of(subject))));
    }
}
