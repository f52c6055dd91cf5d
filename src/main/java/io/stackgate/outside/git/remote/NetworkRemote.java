package io.stackgate.outside.git.remote;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toCollection;

import io.stackgate.base.problem.Redaction;
import io.stackgate.base.problem.Wording;
import io.stackgate.outside.git.BranchChange;
import io.stackgate.outside.git.ObjectStore;
import io.stackgate.outside.git.Refs;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.NullProgressMonitor;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.Ref;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.transport.FetchConnection;
import org.eclipse.jgit.transport.PushResult;
import org.eclipse.jgit.transport.RefSpec;
import org.eclipse.jgit.transport.RemoteRefUpdate;
import org.eclipse.jgit.transport.SshTransport;
import org.eclipse.jgit.transport.TagOpt;
import org.eclipse.jgit.transport.Transport;
import org.eclipse.jgit.transport.TransportHttp;
import org.eclipse.jgit.transport.sshd.SshdSessionFactory;
import org.eclipse.jgit.util.FS;
import org.jspecify.annotations.Nullable;

/** A repository that is reached over HTTP or SSH. */
final class NetworkRemote extends Remote {

    private final Credentials credentials;
    private final Duration timeout;
    private @Nullable SshdSessionFactory ssh;

    /** The failure of a push that had been sent, or begun to be. */
    private static final class Unanswered extends IOException {
        private static final long serialVersionUID = 1L;

        Unanswered(IOException cause) {
            super(cause.getMessage(), cause);
        }
    }

    NetworkRemote(RemoteUrl url, Credentials credentials, Duration timeout) {
        super(url);

        this.credentials = credentials;
        this.timeout = timeout;
    }

    @Override
    Refs read(ObjectStore objects, Set<ObjectId> known, Function<Refs, Collection<String>> wanted) throws IOException {
        List<RefSpec> branchesAndTags = Stream.of(Constants.R_HEADS, Constants.R_TAGS)
                .map(folder -> new RefSpec(folder + "*:" + folder + "*"))
                .toList();
        try (Transport transport = open(objects);
                FetchConnection connection = transport.openFetch(branchesAndTags, Constants.HEAD)) {
            Refs refs = Refs.of(connection.getRefs(), connection.getRef(Constants.HEAD));
            List<Ref> missing = wanted.apply(refs).stream()
                    .map(connection::getRef)
                    .filter(ref -> !known.contains(ref.getObjectId()))
                    .toList();
            if (!missing.isEmpty()) {
                connection.fetch(NullProgressMonitor.INSTANCE, missing, Set.of());
            }
            return refs;
        }
    }

    @Override
    List<String> push(ObjectStore objects, List<BranchChange> changes) throws IOException {
        List<RemoteRefUpdate> updates = new ArrayList<>();
        for (BranchChange change : changes) {
            updates.add(new RemoteRefUpdate(
                    objects.repository(),
                    change.to() == null ? null : change.to().hex(),
                    ObjectStore.id(change.to()),
                    change.ref(),
                    true,
                    null,
                    ObjectStore.id(change.from())));
        }
        try (Transport transport = open(objects)) {
            transport.setPushAtomic(changes.size() > 1);
            PushResult result = transport.push(NullProgressMonitor.INSTANCE, updates);
            List<String> complaints = updates.stream()
                    .filter(update -> !isAccepted(update))
                    .map(update -> Repository.shortenRefName(update.getRemoteName()) + ": "
                            + requireNonNullElse(
                                    update.getMessage(), update.getStatus().name()))
                    .collect(toCollection(ArrayList::new));
            if (!complaints.isEmpty() && !result.getMessages().isBlank()) {
                complaints.add(result.getMessages().strip());
            }
            return complaints.stream().map(this::redact).toList();
        } catch (IOException e) {
            boolean sent = updates.stream()
                    .anyMatch(update ->
                            update.getStatus() == RemoteRefUpdate.Status.AWAITING_REPORT || isAccepted(update));
            throw sent ? new Unanswered(e) : e;
        }
    }

    /** Whether the remote has fallen silent or a proxy has given up on it, it may merely be slow, for example in a hook. */
    @Override
    boolean mayFinishLater(IOException failure) {
        return failure instanceof Unanswered;
    }

    private static boolean isAccepted(RemoteRefUpdate update) {
        return switch (update.getStatus()) {
            case OK, UP_TO_DATE -> true;
            case NON_EXISTING -> update.isDelete();
            default -> false;
        };
    }

    @Override
    String redact(String text) {
        Stream<@Nullable String> secrets =
                Stream.of(credentials.password(), url.password(), url.isHttp() ? url.user() : null);
        return Wording.oneLine(Redaction.values(
                text.replace(url.forTransport() + ": ", ""),
                secrets.filter(Objects::nonNull).toList()));
    }

    private Transport open(ObjectStore objects) throws IOException {
        Transport transport = Transport.open(objects.repository(), url.forTransport());
        transport.setTimeout((int) Math.max(1, timeout.toSeconds()));
        transport.setTagOpt(TagOpt.NO_TAGS);
        if (transport instanceof SshTransport overSsh) {
            overSsh.setSshSessionFactory(ssh());
        } else if (transport instanceof TransportHttp overHttp) {
            logIn(overHttp);
        }
        return transport;
    }

    /** Git hosts take any user name with a token, and some take the token as the user name. */
    private void logIn(TransportHttp transport) {
        String user = url.user();
        String password = credentials.password();
        if (user != null) {
            transport.setPreemptiveBasicAuthentication(
                    user, requireNonNullElse(url.password(), requireNonNullElse(password, "x-oauth-basic")));
        } else if (password != null) {
            transport.setPreemptiveBasicAuthentication(requireNonNullElse(credentials.username(), "git"), password);
        }
    }

    @Override
    synchronized void close() {
        if (ssh != null) {
            ssh.close();
            ssh = null;
        }
    }

    private synchronized SshdSessionFactory ssh() {
        if (ssh == null) {
            ssh = SshAccess.sessions(credentials, FS.DETECTED.userHome());
        }
        return ssh;
    }
}
