package io.stackgate.outside.git.remote;

import static java.util.Objects.requireNonNull;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.outside.git.BranchChange;
import io.stackgate.outside.git.LockContentionRetry;
import io.stackgate.outside.git.LostRace;
import io.stackgate.outside.git.ObjectStore;
import io.stackgate.outside.git.Refs;
import io.stackgate.outside.process.SteadyClock;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Pushes to a remote, and tells a lost race, a refusal and an unknown outcome apart. A branch is deleted only when it has served, so a write
 * stands without that. One thread at a time may use it.
 */
final class Pusher {
    private static final Logger LOG = LoggerFactory.getLogger(Pusher.class);
    private static final Duration NO_DELETIONS_FOR = Duration.ofHours(1);

    private final Remote remote;
    private final ObjectStore objects;
    private final SteadyClock clock;
    private final Supplier<Refs> fetch;
    private final Consumer<List<BranchChange>> accepted;
    private final Map<String, Instant> deletesAgainAt = new ConcurrentHashMap<>();

    Pusher(
            Remote remote,
            ObjectStore objects,
            SteadyClock clock,
            Supplier<Refs> fetch,
            Consumer<List<BranchChange>> accepted) {
        this.remote = remote;
        this.objects = objects;
        this.clock = clock;
        this.fetch = fetch;
        this.accepted = accepted;
    }

    /** False for a while after the remote has refused to delete a branch of that family. */
    boolean deletes(String branch) {
        return !clock.now().isBefore(deletesAgainAt.getOrDefault(BranchChange.familyOf(branch), Instant.MIN));
    }

    void push(List<BranchChange> changes, List<BranchChange> oneByOne) throws LostRace {
        if (remote.takesAtomicPush()) {
            pushTogether(changes);
            // That may just have shown that the remote takes no atomic push.
            if (remote.takesAtomicPush() || wanted(changes).size() <= 1) {
                return;
            }
        }
        pushInTurn(oneByOne);
    }

    /** One try at the changes of several writes. If it says no, none has arrived, and each has to find out for itself why. */
    boolean pushShared(List<BranchChange> changes) {
        try {
            return remote.takesAtomicPush() && pushOnce(wanted(changes)).isEmpty();
        } catch (LostRace forOneOfThem) {
            return false;
        }
    }

    /** Once a branch has moved, no failure may pass for one that has left the remote as it was. */
    private void pushInTurn(List<BranchChange> changes) throws LostRace {
        List<String> moved = new ArrayList<>();
        for (BranchChange change : changes) {
            try {
                pushTogether(List.of(change));
                moved.add(change.branch());
            } catch (Problem problem) {
                if (change.to() == null) {
                    LOG.warn(
                            "The branch {} of {} is no longer needed, but could not be deleted.",
                            change.branch(),
                            remote.url());
                } else {
                    throw moved.isEmpty()
                            ? problem
                            : new Problem(
                                    ErrorCode.OUTCOME_UNKNOWN,
                                    "The remote takes one branch at a time, and the write broke off after "
                                            + Wording.list(moved) + " had moved. "
                                            + problem.faults().get(0) + " Repeating the request is safe.",
                                    problem.faults(),
                                    problem.members());
                }
            }
        }
    }

    private void pushTogether(List<BranchChange> all) throws LostRace {
        List<BranchChange> changes = wanted(all);
        List<BranchChange> essential = BranchChange.withoutDeletions(changes);
        BooleanSupplier impossible = () -> changes.size() > 1 && !remote.takesAtomicPush();
        if (essential.size() < changes.size()) {
            String complaints = String.join("; ", pushOnce(changes));
            if (complaints.isEmpty()) {
                return;
            } else if (!impossible.getAsBoolean()
                    && (essential.isEmpty()
                            || complaints.toLowerCase(Locale.ROOT).contains("delet"))) {
                LOG.warn(
                        "{} refuses to delete branches that have served ({}). They are left, and tried again in an hour.",
                        remote.url(),
                        complaints);
                changes.stream()
                        .filter(change -> change.to() == null)
                        .forEach(change -> deletesAgainAt.put(
                                BranchChange.familyOf(change.branch()),
                                clock.now().plus(NO_DELETIONS_FOR)));
            }
        }
        List<String> complaints =
                LockContentionRetry.waitOut(() -> impossible.getAsBoolean() ? List.of() : pushOnce(essential));
        if (!complaints.isEmpty()) {
            throw new Problem(
                    ErrorCode.REMOTE_REFUSED,
                    "The remote " + remote.url() + " refused the push (" + String.join("; ", complaints)
                            + "). Allow the service's account to push to these branches, and check that the remote's disk has room.");
        }
    }

    private List<BranchChange> wanted(List<BranchChange> changes) {
        return changes.stream()
                .filter(change -> change.to() != null || deletes(change.branch()))
                .toList();
    }

    private List<String> pushOnce(List<BranchChange> changes) throws LostRace {
        if (changes.isEmpty()) {
            return List.of();
        }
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
        List<BranchChange> essential = BranchChange.withoutDeletions(changes);
        if (essential.isEmpty()) {
            return now.contradicts(changes);
        } else if (!now.contradicts(essential)) {
            return false;
        } else if (essential.stream()
                .allMatch(change -> now.branch(change.branch())
                        .filter(tip -> objects.isAncestor(requireNonNull(change.to()), tip))
                        .isPresent())) {
            return true;
        }
        throw new LostRace();
    }
}
