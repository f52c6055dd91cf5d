package io.stackgate.outside.git.remote;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Revision;
import io.stackgate.outside.git.BranchChange;
import io.stackgate.outside.git.LockContentionRetry;
import io.stackgate.outside.git.LostRace;
import io.stackgate.outside.git.ObjectStore;
import io.stackgate.outside.git.Refs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.eclipse.jgit.internal.JGitText;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Pushes to a remote, and tells a lost race, a refusal and an unknown outcome apart. One thread at a time may use it. */
final class Pusher {
    private static final Logger LOG = LoggerFactory.getLogger(Pusher.class);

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

    void push(List<BranchChange> changes, List<BranchChange> oneByOne) throws LostRace {
        if (atomic || changes.size() == 1) {
            pushTogether(changes);
        }
        // That may just have shown that the remote takes no atomic push.
        if (!atomic && changes.size() > 1) {
            pushInTurn(oneByOne);
        }
    }

    /** Once a branch has moved, no failure may pass for one that has left the remote as it was. */
    private void pushInTurn(List<BranchChange> changes) throws LostRace {
        pushTogether(changes.subList(0, 1));
        List<String> moved = new ArrayList<>(List.of(changes.get(0).branch()));
        for (BranchChange change : changes.subList(1, changes.size())) {
            try {
                pushTogether(List.of(change));
                moved.add(change.branch());
            } catch (LostRace | Problem failure) {
                if (change.to() == null) {
                    // Only pins and candidates that have served are deleted, and the write stands without that.
                    LOG.warn(
                            "The branch {} of {} is no longer needed, but could not be deleted.",
                            change.branch(),
                            remote.url());
                } else if (failure instanceof Problem problem) {
                    throw new Problem(
                            ErrorCode.OUTCOME_UNKNOWN,
                            "The remote takes one branch at a time, and the write broke off after "
                                    + Wording.list(moved) + " had moved. "
                                    + problem.faults().get(0) + " Repeating the request is safe.",
                            problem.faults());
                } else {
                    throw failure;
                }
            }
        }
    }

    private void pushTogether(List<BranchChange> changes) throws LostRace {
        List<String> complaints = LockContentionRetry.waitOut(() -> pushOnce(changes));
        if (!complaints.isEmpty()) {
            throw new Problem(
                    ErrorCode.REMOTE_REFUSED,
                    "The remote " + remote.url() + " refused the push (" + String.join("; ", complaints)
                            + "). Allow the service's account to push to these branches, and check that the remote's disk has room.");
        }
    }

    private List<String> pushOnce(List<BranchChange> changes) throws LostRace {
        List<String> complaints;
        try {
            complaints = remote.push(objects, changes);
        } catch (IOException broken) {
            recover(changes, broken);
            return List.of();
        }
        if (complaints.isEmpty()) {
            accepted.accept(changes);
            return complaints;
        }
        // A proxy that sends a push twice gets a refusal for the second.
        return hasArrived(changes, fetch.get()) ? List.of() : complaints;
    }

    /** A connection may break after the remote has accepted the push. Only reading the remote can tell. */
    private void recover(List<BranchChange> changes, IOException broken) throws LostRace {
        if (changes.size() > 1 && String.valueOf(broken.getMessage()).contains(JGitText.get().atomicPushNotSupported)) {
            atomic = false;
            return;
        }
        Fault failure = Fault.of("The push to " + remote.url() + " failed: " + remote.describe(broken) + ".");
        Refs now;
        try {
            now = fetch.get();
        } catch (Problem unreachable) {
            throw new Problem(
                    ErrorCode.OUTCOME_UNKNOWN,
                    "The connection to " + remote.url()
                            + " broke during the push, and the remote cannot be read to see whether it arrived. Repeating the request is safe.",
                    List.of(failure, Fault.of(unreachable.detail())));
        }
        if (hasArrived(changes, now)) {
            return;
        }
        throw remote.mayFinishLater(broken)
                ? new Problem(
                        ErrorCode.OUTCOME_UNKNOWN,
                        failure + " It has not arrived so far, but still may. Repeating the request is safe.",
                        List.of(failure))
                : new Problem(ErrorCode.REMOTE_FAILED, failure + " Nothing was written; try again.", List.of(failure));
    }

    /**
     * True if the branches have taken the changes, and false if they are where they were.
     *
     * @throws LostRace if they are neither
     */
    private boolean hasArrived(List<BranchChange> changes, Refs now) throws LostRace {
        if (!now.contradicts(changes)) {
            return false;
        }
        if (changes.stream().allMatch(change -> holds(now, change))) {
            return true;
        }
        throw new LostRace();
    }

    private boolean holds(Refs now, BranchChange change) {
        Revision to = change.to();
        Optional<Revision> head = now.branch(change.branch());
        return to == null
                ? head.isEmpty()
                : head.filter(tip -> objects.isAncestor(to, tip)).isPresent();
    }
}
