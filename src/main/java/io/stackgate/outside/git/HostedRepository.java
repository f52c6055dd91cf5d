package io.stackgate.outside.git;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Revision;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.io.input.BoundedInputStream;
import org.eclipse.jgit.errors.PackProtocolException;
import org.eclipse.jgit.errors.UnpackException;
import org.eclipse.jgit.transport.PacketLineOut;
import org.eclipse.jgit.transport.ReceiveCommand;
import org.eclipse.jgit.transport.ReceivePack;
import org.eclipse.jgit.transport.RefAdvertiser;
import org.eclipse.jgit.transport.UploadPack;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A repository that this service is the authority for, and serves over Git's smart HTTP protocol. */
public final class HostedRepository extends AuthoritativeRepository {

    private static final Logger LOG = LoggerFactory.getLogger(HostedRepository.class);

    /** The commits that a client says it has are all kept in memory. */
    private static final long LARGEST_FETCH_REQUEST = 16 << 20;

    private volatile Refs known;

    /** One ref that a client wants to move. The revisions are absent where it does not exist, or names no commit. */
    public record Push(String ref, Optional<Revision> from, Optional<Revision> to, boolean fastForward) {}

    public HostedRepository(Path folder, SigningKey key) {
        super(folder, key);
        known = Refs.of(repository);
    }

    @Override
    public void observe(RefObserver given) {
        super.observe(given);
        given.moved(known, known, RefObserver.Mover.BEFORE_THE_START);
    }

    @Override
    public synchronized Refs latest() {
        follow(Refs.of(repository), RefObserver.Mover.OTHERS);
        return known;
    }

    private void follow(Refs now, RefObserver.Mover mover) {
        if (!now.equals(known)) {
            observer.moved(known, now, mover);
            known = now;
        }
    }

    @Override
    public Refs known() {
        return known;
    }

    @Override
    public Refs recent() {
        return known;
    }

    @Override
    protected synchronized void publish(List<BranchChange> changes, List<BranchChange> oneByOne) throws LostRace {
        maintenance.noteWrite();
        List<String> refused = LockContentionRetry.waitOut(() -> update(changes));
        if (!refused.isEmpty()) {
            throw new Problem(
                    ErrorCode.REMOTE_REFUSED,
                    "The branches " + Wording.list(refused)
                            + " could not be written. Check that the disk has room, and that no other branch's name is a folder of theirs.");
        }
    }

    /** Returns the branches if they could not be moved. */
    private List<String> update(List<BranchChange> changes) throws LostRace {
        try {
            if (GitRuntime.update(repository, changes).isEmpty()) {
                follow(known.with(changes), RefObserver.Mover.THIS_INSTANCE);
                return List.of();
            }
        } catch (UncheckedIOException e) {
            String cause =
                    "The service could not write its files (" + e.getMessage() + "). An admin has to check its disk.";
            // If it was only the last sync that failed, the branches have moved, but perhaps not for good.
            throw new Problem(
                    latest().contradicts(changes) ? ErrorCode.OUTCOME_UNKNOWN : ErrorCode.STORAGE_FAILED, cause);
        }
        if (latest().contradicts(changes)) {
            throw new LostRace();
        }
        return changes.stream().map(BranchChange::branch).toList();
    }

    /** Answers the first request of a fetch. {@code protocol} is the client's Git-Protocol header. */
    public void advertiseForFetch(List<String> protocol, OutputStream out) throws IOException {
        try (UploadPack pack = uploadPack(protocol)) {
            pack.sendAdvertisedRefs(
                    new RefAdvertiser.PacketLineOutRefAdvertiser(new PacketLineOut(out)), "git-upload-pack");
        }
    }

    public void serveFetch(List<String> protocol, InputStream in, OutputStream out) throws IOException {
        InputStream bounded = BoundedInputStream.builder()
                .setInputStream(in)
                .setMaxCount(LARGEST_FETCH_REQUEST)
                .setOnMaxCount((most, count) -> {
                    throw new PackProtocolException("The request is larger than the limit of " + Wording.mebibytes(most)
                            + ". Fetch fewer branches at once.");
                })
                .get();
        try (UploadPack pack = uploadPack(protocol)) {
            pack.uploadWithExceptionPropagation(bounded, out, null);
        } catch (PackProtocolException refused) {
            new PacketLineOut(out).writeString("ERR " + refused.getMessage());
        }
    }

    /** Answers the first request of a push. */
    public void advertiseForPush(OutputStream out) throws IOException {
        PacketLineOut lines = new PacketLineOut(out);
        lines.writeString("# service=git-receive-pack\n");
        lines.end();
        ReceivePack pack = receivePack();
        try {
            pack.sendAdvertisedRefs(new RefAdvertiser.PacketLineOutRefAdvertiser(lines));
        } finally {
            pack.getRevWalk().close();
        }
    }

    /**
     * Takes a push. If its objects are refused, the reply says why, and the rest of it is left unread.
     *
     * @param declaredBytes its length, or -1 if the client has not said
     * @param objection gives the reason why a ref may not be moved, if there is one
     */
    public void servePush(
            InputStream in, long declaredBytes, OutputStream out, Function<Push, Optional<String>> objection)
            throws IOException {
        BoundedPush.requireWithinLimit(declaredBytes);
        ReceivePack pack = receivePack();
        pack.setPreReceiveHook((unused, commands) -> commands.forEach(command -> {
            Push push = new Push(
                    command.getRefName(),
                    objects().peel(command.getOldId()),
                    objects().peel(command.getNewId()),
                    command.getType() == ReceiveCommand.Type.CREATE || command.getType() == ReceiveCommand.Type.UPDATE);
            objection
                    .apply(push)
                    .ifPresent(reason ->
                            command.setResult(ReceiveCommand.Result.REJECTED_OTHER_REASON, Wording.oneLine(reason)));
        }));
        try {
            pack.receive(in, out, null);
        } catch (UnpackException reported) {
            // JGit has written the cause into the reply, and Git shows it only if the request does not fail.
            LOG.warn("The objects of a push were not taken: {}", Wording.oneLine(String.valueOf(reported.getCause())));
            out.flush();
        } finally {
            maintenance.noteWrite();
            latest();
        }
    }

    private UploadPack uploadPack(List<String> protocol) {
        UploadPack pack = new UploadPack(repository);
        pack.setBiDirectionalPipe(false);
        pack.setRequestPolicy(UploadPack.RequestPolicy.REACHABLE_COMMIT);
        pack.setExtraParameters(protocol);
        return pack;
    }

    private ReceivePack receivePack() {
        return new BoundedPush(repository) {
            @Override
            protected void executeCommands() {
                // The client must not hear of success before reads here can see it.
                synchronized (HostedRepository.this) {
                    super.executeCommands();
                    latest();
                }
            }
        };
    }
}
