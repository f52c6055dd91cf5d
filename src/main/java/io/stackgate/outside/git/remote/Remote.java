package io.stackgate.outside.git.remote;

import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Revision;
import io.stackgate.outside.git.BranchChange;
import io.stackgate.outside.git.ObjectStore;
import io.stackgate.outside.git.Refs;
import io.stackgate.outside.git.Revisions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.commons.io.function.IOSupplier;
import org.eclipse.jgit.lib.ObjectId;

/** A repository elsewhere, and the way in. */
public abstract sealed class Remote permits LocalRemote, NetworkRemote {
    final RemoteUrl url;

    Remote(RemoteUrl url) {
        this.url = url;
    }

    public static Remote at(RemoteUrl url, Credentials credentials, Duration timeout) {
        return url.isLocal() ? new LocalRemote(url) : new NetworkRemote(url, credentials, timeout);
    }

    public RemoteUrl url() {
        return url;
    }

    /**
     * Brings the commit that a revision of this repository names into another repository's store. No ref is written:
     * the commit stays only if a pin comes to hold it.
     */
    public Revision fetchInto(ObjectStore objects, String revision) {
        try {
            Refs theirs = fetch(objects, Set.of(), refs -> {
                List<String> named = Revisions.fullNames(refs, revision);
                return named.isEmpty() ? refs.all().keySet() : named;
            });
            return Revisions.resolve(objects, theirs, revision);
        } finally {
            close();
        }
    }

    /**
     * Lists the refs, and fetches the wanted ones unless they point at one of the tips that the store is known to have.
     */
    final Refs fetch(ObjectStore objects, Set<ObjectId> known, Function<Refs, Collection<String>> wanted) {
        return reading(() -> read(objects, known, wanted));
    }

    /** Whether the refs are still the known ones, if beginning a push tells that. The next push then has only its second half to do. */
    final boolean isUnmoved(ObjectStore objects, Refs known) {
        return reading(() -> beginPush(objects, known));
    }

    boolean beginPush(ObjectStore objects, Refs known) throws IOException {
        return false;
    }

    /** It counts as doing so until a push has shown otherwise. */
    boolean takesAtomicPush() {
        return true;
    }

    private <T> T reading(IOSupplier<T> work) {
        try {
            return work.get();
        } catch (IOException | UncheckedIOException | IllegalArgumentException e) {
            HostAnswers.rethrowFrom(e);
            throw new Problem(
                    ErrorCode.REMOTE_FAILED,
                    "The repository " + url + " cannot be read: " + describe(e)
                            + ". Check its address, its credentials and the service's disk, then try again.");
        }
    }

    abstract Refs read(ObjectStore objects, Set<ObjectId> known, Function<Refs, Collection<String>> wanted)
            throws IOException;

    /** Pushes all of the changes or none, and returns the remote's complaints: none if it has accepted them. */
    abstract List<String> push(ObjectStore objects, List<BranchChange> changes) throws IOException;

    /** Whether a push that has failed like this can still take effect. */
    abstract boolean mayFinishLater(IOException failure);

    /** A Git host looks after its own repositories. */
    void maintain(Instant now) throws IOException {}

    /** Lets go of what is kept open between calls. */
    abstract void close();

    String redact(String text) {
        return Wording.oneLine(text);
    }

    /** The failure with its causes, and no credential. */
    final String describe(Throwable failure) {
        StringBuilder text = new StringBuilder();
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            String message = redact(
                    requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName()));
            if (text.indexOf(message) < 0) {
                text.append(text.isEmpty() ? "" : ": ").append(message);
            }
        }
        return text.toString().replaceFirst("\\.$", "");
    }
}
