package io.stackgate.project;

import io.stackgate.binding.Binder;
import io.stackgate.document.Digest;
import io.stackgate.document.Format;
import io.stackgate.git.BranchChange;
import io.stackgate.git.Message;
import io.stackgate.problem.Faults;
import io.stackgate.tree.Tree;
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

    public BranchChange write(ControlRecord record, Caller caller, Instant time, Message message) {
        Tree tree = snapshot.objects()
                .emptyTree()
                .edit()
                .put(FILE, Format.JSON.write(Binder.write(record.of(environment.desiredRef()))))
                .build();
        return snapshot.project()
                .ledger(branch)
                .write(snapshot.refs(), tree, List.of(), caller.author(), time, caller.requesting(message));
    }

    /** What has to be published with a rollback, so that no auto-promotion undoes it. */
    public static List<BranchChange> holdAfter(Intervention rollback, EnvironmentState state) {
        if (state.environment().policy().autoPromotions().isEmpty()) {
            return List.of();
        }
        ControlLog log = new ControlLog(state);
        return List.of(log.write(
                log.read().held(rollback),
                Caller.SERVICE,
                rollback.time(),
                Message.of("Hold auto-promotion into " + state.name() + " after a rollback")
                        .withBody(rollback.reason())));
    }

    private String locate() {
        String own = SignedBranches.CONTROLS + environment.name();
        if (read(own).filter(record -> concerns(record, own)).isPresent()) {
            return own;
        }
        Set<String> all = snapshot.refs().branches(SignedBranches.CONTROLS).keySet();
        return all.stream()
                .filter(other -> new Faults()
                        .attempt(() -> read(other))
                        .flatMap(found -> found)
                        .filter(record -> concerns(record, other))
                        .isPresent())
                .findFirst()
                // No environment's name has a dot. The plain name is taken if it once stood for another desired branch.
                .orElseGet(() -> read(own).isEmpty()
                        ? own
                        : own + "." + Digest.of(environment.desiredRef()).hex().substring(0, 12));
    }

    /** A record that does not name its desired branch is of the one that an environment of its name last had. */
    private boolean concerns(ControlRecord record, String home) {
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
