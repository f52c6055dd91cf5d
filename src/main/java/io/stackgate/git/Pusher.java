package io.stackgate.git;

import io.stackgate.problem.ErrorCode;
import io.stackgate.problem.Fault;
import io.stackgate.problem.Problem;
import io.stackgate.tree.Revision;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.eclipse.jgit.internal.JGitText;

/** Pushes to a remote, and tells a lost race, a refusal and an unknown outcome apart. One thread at a time may use it. */
final class Pusher {
    /** A refusal with no branch moved may be a lock that another pusher holds for a moment. */
    private static final int PUSHES = 5;

    private static final Duration FIRST_PAUSE = Duration.ofMillis(10);

    private final Remote remote;
    private final ObjectStore objects;
    private final Supplier<Refs> fetch;
    private final Consumer<List<BranchChange>> accepted;
    private boolean atomic = true;

    Pusher(Remote remote, ObjectStore objects, Supplier<Refs> fetch, Consumer<List<BranchChange>> accepted) {
        this.remote = remote;
        this.objects = objects;
        this.fetch = fetch;
        this.accepted = accepted;
    }

    void push(List<BranchChange> changes) throws LostRace {
        if (atomic || changes.size() == 1) {
            pushTogether(changes);
        } else {
            for (BranchChange change : changes) {
                pushTogether(List.of(change));
            }
        }
    }

    private void pushTogether(List<BranchChange> changes) throws LostRace {
        for (int attempt = 1; ; attempt++) {
            List<String> complaints;
            try {
                complaints = remote.push(objects, changes);
            } catch (IOException broken) {
                recover(changes, broken);
                return;
            }
            if (complaints.isEmpty()) {
                accepted.accept(changes);
                return;
            }
            if (fetch.get().contradicts(changes)) {
                throw new LostRace();
            }
            if (attempt == PUSHES) {
                throw new Problem(
                        ErrorCode.REMOTE_REFUSED,
                        "The remote " + remote.url() + " refused the push (" + String.join("; ", complaints)
                                + "). Allow the service's account to push to these branches.");
            }
            LockSupport.parkNanos(FIRST_PAUSE.toNanos() << (attempt - 1));
        }
    }

    /** A connection may break after the remote has accepted the push. Only reading the remote can tell. */
    private void recover(List<BranchChange> changes, IOException broken) throws LostRace {
        if (changes.size() > 1 && String.valueOf(broken.getMessage()).contains(JGitText.get().atomicPushNotSupported)) {
            atomic = false;
            push(changes);
            return;
        }
        String failure = "The push to " + remote.url() + " failed: " + remote.describe(broken) + ".";
        Refs now;
        try {
            now = fetch.get();
        } catch (Problem unreachable) {
            throw new Problem(
                    ErrorCode.OUTCOME_UNKNOWN,
                    "The connection to " + remote.url()
                            + " broke during the push, and the remote cannot be read to see whether it arrived. Repeating the request is safe.",
                    List.of(Fault.of(failure), Fault.of(unreachable.detail())));
        }
        if (changes.stream().allMatch(change -> hasArrived(change, now))) {
            return;
        }
        if (now.contradicts(changes)) {
            throw new LostRace();
        }
        // A remote that was merely slow may still be at work on it.
        throw remote.mayFinishLater(broken)
                ? new Problem(
                        ErrorCode.OUTCOME_UNKNOWN,
                        failure + " It has not arrived so far, but still may. Repeating the request is safe.")
                : new Problem(ErrorCode.REMOTE_FAILED, failure + " Nothing was written; try again.");
    }

    private boolean hasArrived(BranchChange change, Refs now) {
        Revision to = change.to();
        Optional<Revision> head = now.branch(change.branch());
        return to == null
                ? head.isEmpty()
                : head.filter(tip -> objects.isAncestor(to, tip)).isPresent();
    }
}
