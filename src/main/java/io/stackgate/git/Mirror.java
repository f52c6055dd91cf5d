package io.stackgate.git;

import static java.util.Objects.requireNonNull;

import io.stackgate.problem.ErrorCode;
import io.stackgate.problem.Fault;
import io.stackgate.problem.Problem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;
import org.eclipse.jgit.internal.JGitText;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.transport.ReceiveCommand;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A copy of a remote repository. The remote is the authority, and the copy only ever follows it. */
public final class Mirror extends Authority {
    private static final Logger LOG = LoggerFactory.getLogger(Mirror.class);

    /** A refusal with no branch moved may be a lock that another pusher holds for a moment. */
    private static final int PUSHES = 3;

    private final Remote remote;
    private final Clock clock;
    private final Duration maxAge;
    private final ReentrantLock talking = new ReentrantLock();
    private final AtomicLong fetchesBegun = new AtomicLong();
    private long lastGoodFetch;
    private boolean atomic = true;
    private volatile Refs known;
    private volatile Instant lastAsked = Instant.EPOCH;

    /** Reads ask the remote again once what is known of it is older than {@code maxAge}. */
    public Mirror(Path folder, Remote remote, Duration maxAge, Clock clock, SigningKey key) {
        super(folder, key);
        this.remote = remote;
        this.maxAge = maxAge;
        this.clock = clock;
        known = Refs.of(repository);
    }

    public RemoteUrl url() {
        return remote.url();
    }

    @Override
    public Refs latest() {
        long begunBefore = fetchesBegun.get();
        talking.lock();
        try {
            // Callers that queue up share one fetch, as long as it began after they came.
            return lastGoodFetch > begunBefore ? known : fetch();
        } finally {
            talking.unlock();
        }
    }

    @Override
    public Refs recent() {
        if (known.all().isEmpty()) {
            return latest();
        }
        if (!clock.instant().isBefore(lastAsked.plus(maxAge)) && talking.tryLock()) {
            try {
                fetch();
            } catch (Problem unreachable) {
                LOG.warn("Reading from the mirror as it is. {}", unreachable.detail());
            } finally {
                talking.unlock();
            }
        }
        return known;
    }

    @Override
    void publish(List<BranchChange> changes) throws LostRace {
        talking.lock();
        try {
            if (atomic || changes.size() == 1) {
                push(changes);
            } else {
                for (BranchChange change : changes) {
                    push(List.of(change));
                }
            }
        } finally {
            talking.unlock();
        }
    }

    @Override
    public void close() {
        remote.close();
        super.close();
    }

    private void push(List<BranchChange> changes) throws LostRace {
        for (int attempt = 1; ; attempt++) {
            Problem failure;
            try {
                List<String> complaints = remote.push(objects(), changes);
                if (complaints.isEmpty()) {
                    follow(known.with(changes));
                    return;
                }
                failure = new Problem(
                        ErrorCode.REMOTE_REFUSED,
                        "The remote " + url() + " refused the push (" + String.join("; ", complaints)
                                + "). Allow the service's account to push to these branches.");
            } catch (IOException e) {
                if (changes.size() > 1
                        && String.valueOf(e.getMessage()).contains(JGitText.get().atomicPushNotSupported)) {
                    atomic = false;
                    publish(changes);
                    return;
                }
                failure = new Problem(
                        ErrorCode.REMOTE_FAILED,
                        "The push to " + url() + " failed: " + remote.describe(e)
                                + ". Nothing was written; try again.");
                if (arrivedAnyway(changes, failure)) {
                    return;
                }
            }
            if (fetch().contradicts(changes)) {
                throw new LostRace();
            }
            if (attempt == PUSHES || failure.code() == ErrorCode.REMOTE_FAILED) {
                throw failure;
            }
        }
    }

    /** A connection may break after the remote has accepted the push. Only reading the remote can tell. */
    private boolean arrivedAnyway(List<BranchChange> changes, Problem failure) {
        Refs now;
        try {
            now = fetch();
        } catch (Problem unreachable) {
            throw new Problem(
                    ErrorCode.OUTCOME_UNKNOWN,
                    "The connection to " + url()
                            + " broke during the push, and the remote cannot be read to see whether it arrived. Repeating the request is safe.",
                    List.of(Fault.of(failure.detail()), Fault.of(unreachable.detail())));
        }
        return changes.stream()
                .allMatch(change -> change.to() == null
                        ? now.branch(change.branch()).isEmpty()
                        : now.branch(change.branch())
                                .filter(head -> objects().isAncestor(requireNonNull(change.to()), head))
                                .isPresent());
    }

    private Refs fetch() {
        long number = fetchesBegun.incrementAndGet();
        try {
            follow(remote.fetch(
                    objects(),
                    new HashSet<>(known.all().values()),
                    refs -> refs.all().keySet()));
            lastGoodFetch = number;
            return known;
        } finally {
            lastAsked = clock.instant();
        }
    }

    /** The refs on disk keep the objects alive, and let reads go on after a restart while the remote is down. */
    private void follow(Refs now) {
        Refs before = known;
        List<ReceiveCommand> deletions = new ArrayList<>();
        List<ReceiveCommand> updates = new ArrayList<>();
        before.all().forEach((name, id) -> {
            if (now.ref(name).isEmpty()) {
                deletions.add(new ReceiveCommand(id, ObjectId.zeroId(), name));
            }
        });
        now.all().forEach((name, id) -> {
            if (!id.equals(before.all().get(name))) {
                updates.add(new ReceiveCommand(before.ref(name).orElse(ObjectId.zeroId()), id, name));
            }
        });
        known = now;
        try {
            // Deletions go first, since a new name may clash with an old one.
            Stream.of(deletions, updates)
                    .filter(commands -> !commands.isEmpty())
                    .forEach(commands -> GitRuntime.update(repository, commands));
            if (!now.defaultBranch().equals(before.defaultBranch())) {
                repository.updateRef(Constants.HEAD).link(Constants.R_HEADS + now.defaultBranch());
            }
        } catch (IOException | UncheckedIOException e) {
            LOG.warn("The mirror's refs could not be saved: {}", e.toString());
        }
    }
}
