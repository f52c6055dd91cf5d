package io.stackgate.project;

import io.stackgate.binding.Binder;
import io.stackgate.document.Format;
import io.stackgate.git.BranchChange;
import io.stackgate.git.Ledger;
import io.stackgate.git.Message;
import io.stackgate.tree.Tree;
import java.time.Instant;
import java.util.List;

/** The branch of one environment's {@link ControlRecord}. It exists only once there has been something to record. */
public final class ControlLog {
    private static final String FILE = "controls.json";

    private final Snapshot snapshot;
    private final Ledger ledger;

    /** The environment must be a declared one. */
    public ControlLog(Snapshot snapshot, String environment) {
        this.snapshot = snapshot;
        this.ledger = snapshot.project().ledger("stackgate/controls/" + environment);
    }

    public ControlRecord read() {
        Tree tree = ledger.read(snapshot.refs());
        return tree.file(FILE)
                .map(file -> snapshot.project().catalog().read(tree, file, ControlRecord.class))
                .orElse(ControlRecord.NONE);
    }

    public BranchChange write(ControlRecord record, Caller caller, Instant time, Message message) {
        Tree tree = snapshot.objects()
                .emptyTree()
                .edit()
                .put(FILE, Format.JSON.write(Binder.write(record)))
                .build();
        return ledger.write(snapshot.refs(), tree, List.of(), caller.author(), time, caller.requesting(message));
    }

    /** What has to be published with a rollback, so that no auto-promotion undoes it. */
    public static List<BranchChange> holdAfter(Intervention rollback, EnvironmentState state) {
        if (state.environment().policy().autoPromotions().isEmpty()) {
            return List.of();
        }
        ControlLog log = new ControlLog(state.snapshot(), state.name());
        return List.of(log.write(
                log.read().held(rollback),
                Caller.SERVICE,
                rollback.time(),
                Message.of("Hold auto-promotion into " + state.name() + " after a rollback")
                        .withBody(rollback.reason())));
    }
}
