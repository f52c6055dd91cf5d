package io.stackgate.project;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.document.Digest;
import io.stackgate.base.document.Format;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.tree.Tree;
import io.stackgate.outside.git.BranchChange;
import io.stackgate.outside.git.CommitMessage;
import io.stackgate.project.controls.ControlRecord;
import io.stackgate.project.controls.Environment;
import io.stackgate.project.roles.Caller;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The branch of one environment's {@link ControlRecord}. It exists only once there has been something to record. The
 * record belongs to the desired branch, so an environment that is renamed finds it under its former name.
 */
public final class ControlLog {
    private static final String FILE = "controls.json";

    private final Snapshot snapshot;
    private final Environment environment;
    private final String branch;

    public ControlLog(Snapshot snapshot, Environment environment) {
        this.snapshot = snapshot;
        this.environment = environment;
        this.branch = locate();
    }

    public ControlLog(EnvironmentState state) {
        this(state.snapshot(), state.environment());
    }

    public ControlRecord read() {
        return read(branch).orElse(ControlRecord.NONE);
    }

    public BranchChange write(ControlRecord record, Caller caller, Instant time, CommitMessage message) {
        Tree tree = snapshot.objects()
                .emptyTree()
                .edit()
                .put(FILE, Format.JSON.write(Binder.write(record.of(environment.desiredRef()))))
                .build();
        return snapshot.project()
                .ledger(branch)
                .write(snapshot.refs(), tree, List.of(), caller.author(), time, caller.requesting(message));
    }

    /** Whether damaged controls are, or may be, those of an environment. */
    public static boolean mayConcern(BranchDamage damage, Snapshot snapshot, Environment environment) {
        Tree tree = snapshot.objects().tree(damage.evidence().get(0));
        return damage.branch().equals(SignedBranches.CONTROLS + environment.name())
                || tree.file(FILE)
                        .flatMap(file -> new Faults()
                                .attempt(() -> snapshot.project().catalog().read(tree, file, ControlRecord.class)))
                        .map(record -> concerns(record, damage.branch(), snapshot, environment))
                        .orElse(true);
    }

    private String locate() {
        String own = SignedBranches.CONTROLS + environment.name();
        if (read(own)
                .filter(record -> concerns(record, own, snapshot, environment))
                .isPresent()) {
            return own;
        }
        Set<String> all = snapshot.refs().branches(SignedBranches.CONTROLS).keySet();
        return all.stream()
                .filter(other -> read(other)
                        .filter(record -> concerns(record, other, snapshot, environment))
                        .isPresent())
                .findFirst()
                // No environment's name has a dot. The plain name is taken if it once stood for another desired branch.
                .orElseGet(() -> read(own).isEmpty()
                        ? own
                        : own + "." + Digest.of(environment.desiredRef()).hex().substring(0, 12));
    }

    /** A record that does not name its desired branch is of the one that an environment of its name last had. */
    private static boolean concerns(ControlRecord record, String home, Snapshot snapshot, Environment environment) {
        String name = home.substring(SignedBranches.CONTROLS.length());
        return Optional.ofNullable(record.desiredRef())
                .or(() -> snapshot.controls().desiredRefOf(name))
                .equals(Optional.of(environment.desiredRef()));
    }

    private Optional<ControlRecord> read(String home) {
        Tree tree = snapshot.project().ledger(home).read(snapshot.refs());
        return tree.file(FILE).map(file -> snapshot.project().catalog().read(tree, file, ControlRecord.class));
    }
}
