package io.stackgate.outside.git.remote;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toCollection;

import io.stackgate.base.problem.Redaction;
import io.stackgate.base.problem.Wording;
import io.stackgate.outside.git.BranchChange;
import io.stackgate.outside.git.ObjectStore;
import io.stackgate.outside.git.Refs;
import io.stackgate.outside.hosts.HostLogin;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.jgit.internal.JGitText;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.NullProgressMonitor;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.Ref;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.transport.FetchConnection;
import org.eclipse.jgit.transport.PushConnection;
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
    /** How long a push that has been begun waits to be used. A host ends an idle session sooner or later. */
    private static final Duration READY_FOR = Duration.ofSeconds(10);

    private final Credentials credentials;
    private final Optional<HostLogin> login;
    private final Duration timeout;
    private final AtomicReference<@Nullable OpenPush> ready = new AtomicReference<>();
    private volatile boolean atomic = true;
    private volatile @Nullable String lastPassword;
    private @Nullable SshdSessionFactory ssh;

    /** A push whose first half is done: the host has listed its refs. */
    private record OpenPush(Transport transport, PushConnection connection) implements AutoCloseable {
        @Override
        public void close() {
            connection.close();
            transport.close();
        }
    }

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
        login = credentials.tokenFor(url);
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
    boolean beginPush(ObjectStore objects, Refs known) throws IOException {
        OpenPush push = openPush(objects);
        boolean same = Refs.of(push.connection.getRefs(), null).all().equals(known.all());
        Optional.ofNullable(ready.getAndSet(push)).ifPresent(OpenPush::close);
        CompletableFuture.delayedExecutor(READY_FOR.toMillis(), TimeUnit.MILLISECONDS)
                .execute(this.closing(new WeakReference<>(push)));
        return same;
    }

    /** It must not hold on to the listings of pushes that are long done. */
    private Runnable closing(WeakReference<OpenPush> unused) {
        return () -> Optional.ofNullable(unused.get())
                .filter(push -> ready.compareAndSet(push, null))
                .ifPresent(OpenPush::close);
    }

    /** The host itself holds each branch to where the change expects it, so it does not matter how old its listing is. */
    @Override
    List<String> push(ObjectStore objects, List<BranchChange> changes) throws IOException {
        Map<String, RemoteRefUpdate> updates = new LinkedHashMap<>();
        for (BranchChange change : changes) {
            updates.put(
                    change.ref(),
                    new RemoteRefUpdate(
                            objects.repository(),
                            change.to() == null ? null : change.to().hex(),
                            ObjectStore.id(change.to()),
                            change.ref(),
                            true,
                            null,
                            ObjectStore.id(change.from())));
        }
        OpenPush begun = ready.getAndSet(null);
        try (OpenPush push = begun != null ? begun : openPush(objects)) {
            push.connection.push(NullProgressMonitor.INSTANCE, updates);
            List<String> complaints = updates.values().stream()
                    .filter(update -> update.getStatus() != RemoteRefUpdate.Status.OK)
                    .map(update -> Repository.shortenRefName(update.getRemoteName()) + ": "
                            + requireNonNullElse(
                                    update.getMessage(), update.getStatus().name()))
                    .collect(toCollection(ArrayList::new));
            if (!complaints.isEmpty() && !push.connection.getMessages().isBlank()) {
                complaints.add(push.connection.getMessages().strip());
            }
            return complaints.stream().map(this::redact).toList();
        } catch (IOException e) {
            HostAnswers.rethrowFrom(e);
            if (atomic && String.valueOf(e.getMessage()).contains(JGitText.get().atomicPushNotSupported)) {
                atomic = false;
                return changes.size() == 1 ? push(objects, changes) : List.of("it takes no atomic push");
            }
            boolean sent = updates.values().stream()
                    .anyMatch(update -> update.getStatus() == RemoteRefUpdate.Status.AWAITING_REPORT
                            || update.getStatus() == RemoteRefUpdate.Status.OK);
            throw sent ? new Unanswered(e) : e;
        }
    }

    @Override
    boolean takesAtomicPush() {
        return atomic;
    }

    /** Whether the remote has fallen silent or a proxy has given up on it, it may merely be slow, for example in a hook. */
    @Override
    boolean mayFinishLater(IOException failure) {
        return failure instanceof Unanswered;
    }

    @Override
    String redact(String text) {
        Stream<@Nullable String> secrets = Stream.of(lastPassword, url.password(), url.isHttp() ? url.user() : null);
        return Wording.oneLine(Redaction.values(
                text.replace(url.forTransport() + ": ", ""),
                secrets.filter(Objects::nonNull).toList()));
    }

    private OpenPush openPush(ObjectStore objects) throws IOException {
        Transport transport = open(objects);
        try {
            transport.setPushAtomic(atomic);
            return new OpenPush(transport, transport.openPush());
        } catch (IOException | RuntimeException e) {
            transport.close();
            throw e;
        }
    }

    private Transport open(ObjectStore objects) throws IOException {
        String password = url.isHttp() ? login.map(HostLogin::token).orElse(null) : null;
        lastPassword = password;
        Transport transport = Transport.open(objects.repository(), url.forTransport());
        transport.setTimeout((int) Math.max(1, timeout.toSeconds()));
        transport.setTagOpt(TagOpt.NO_TAGS);
        if (transport instanceof SshTransport overSsh) {
            overSsh.setSshSessionFactory(ssh());
        } else if (transport instanceof TransportHttp overHttp) {
            overHttp.setHttpConnectionFactory(new HostAnswers(url, login));
            logIn(overHttp, password);
        }
        return transport;
    }

    /** Most Git hosts take any user name with a token, and some take the token as the user name. */
    private void logIn(TransportHttp transport, @Nullable String password) {
        String user = url.user();
        if (user != null) {
            transport.setPreemptiveBasicAuthentication(
                    user, requireNonNullElse(url.password(), requireNonNullElse(password, "x-oauth-basic")));
        } else if (password != null) {
            transport.setPreemptiveBasicAuthentication(
                    requireNonNullElse(
                            credentials.username(), credentials.githubApp() != null ? "x-access-token" : "git"),
                    password);
        }
    }

    @Override
    synchronized void close() {
        Optional.ofNullable(ready.getAndSet(null)).ifPresent(OpenPush::close);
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
