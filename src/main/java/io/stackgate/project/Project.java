package io.stackgate.project;

import com.github.benmanes.caffeine.cache.Caffeine;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Oid;
import io.stackgate.base.tree.Revision;
import io.stackgate.base.tree.Tree;
import io.stackgate.model.driver.AllowedCharts;
import io.stackgate.model.resource.Name;
import io.stackgate.model.state.Catalog;
import io.stackgate.model.state.DesiredState;
import io.stackgate.model.state.Indexes;
import io.stackgate.outside.git.AuthoritativeRepository;
import io.stackgate.outside.git.BranchChange;
import io.stackgate.outside.git.HostedRepository;
import io.stackgate.outside.git.ObjectStore;
import io.stackgate.outside.git.RefObserver;
import io.stackgate.outside.git.Refs;
import io.stackgate.outside.git.SignedRecordBranch;
import io.stackgate.outside.git.TransactionPlan;
import io.stackgate.outside.git.Transactions;
import io.stackgate.outside.hosts.GitHost;
import io.stackgate.outside.oci.BundleCache;
import io.stackgate.outside.oci.ChartCache;
import io.stackgate.outside.process.SteadyClock;
import io.stackgate.project.controls.ControlHistory;
import io.stackgate.project.controls.SourceDeclarations;
import io.stackgate.project.controls.TrustedDeclarations;
import io.stackgate.project.roles.Scope;
import io.stackgate.project.settings.ProjectSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One repository and all that the service keeps in memory about it. */
public final class Project {
    private static final CacheKey<Indexes> INDEXES = new CacheKey<>();

    /** Previews and sandboxes come and go, and nothing says when a name has been used for the last time. */
    private static final int MOST_ENVIRONMENTS = 5000;

    private final String name;
    private final AuthoritativeRepository authority;
    private final Transactions transactions;
    private final TemplateRepositories templates;
    private final Catalog catalog;
    private final ProjectSettings settings;
    private final BundleCache bundles;
    private final Consumer<Object> events;
    private final ChartCache charts;
    private final Optional<GitHost> host;
    private final Map<String, EnvironmentCaches> caches = cache(MOST_ENVIRONMENTS);
    private final Map<List<Oid>, SourceDeclarations> layouts = cache(16);
    private final Map<List<?>, TrustedDeclarations> controls = cache(4);

    private final Map<String, SignedRecordBranch> ledgers = cache(MOST_ENVIRONMENTS);
    private final Map<String, Optional<String>> formerRefs = cache(MOST_ENVIRONMENTS);
    private final RewindLog rewinds;
    private final BranchHeadAges sightings;
    private final AtomicReference<@Nullable Refs> firstSeen = new AtomicReference<>();

    Project(
            String name,
            AuthoritativeRepository authority,
            ProjectSettings settings,
            Catalog catalog,
            Path bundles,
            SteadyClock clock,
            Consumer<Object> events) {
        this.events = events;
        this.bundles = new BundleCache(bundles, settings.registries());
        this.charts = new ChartCache(bundles, settings.registries());
        this.settings = settings;
        this.host = Optional.ofNullable(settings.host()).map(api -> api.open(settings));
        this.name = name;
        this.authority = authority;
        this.templates = new TemplateRepositories(name, settings);
        this.catalog = catalog;
        transactions = new Transactions(
                authority,
                pause -> LockSupport.parkNanos(pause.toNanos()),
                (before, after) -> events.accept(new BranchesMoved(this, before, after)));
        rewinds = new RewindLog(authority.localFile("stackgate-lost-commits.json"));
        sightings = new BranchHeadAges(clock);
        authority.observe(this::moved);
    }

    private void moved(Refs before, Refs after, RefObserver.Mover mover) {
        List<BranchChange> moves = before.movesTo(after);
        if (mover == RefObserver.Mover.BEFORE_THE_START) {
            sightings.start(after);
        } else {
            sightings.note(moves);
        }
        rewinds.note(
                new Snapshot(this, before),
                new Snapshot(this, after),
                mover == RefObserver.Mover.THIS_INSTANCE ? List.of() : moves);
    }

    public RewindLog rewinds() {
        return rewinds;
    }

    public BranchHeadAges sightings() {
        return sightings;
    }

    public String name() {
        return name;
    }

    public Scope scope() {
        return Scope.of(name);
    }

    public ProjectSettings settings() {
        return settings;
    }

    public BundleCache bundles() {
        return bundles;
    }

    public AllowedCharts charts() {
        return charts::archive;
    }

    /** Its Git host's API, if that is configured. */
    public Optional<GitHost> host() {
        return host;
    }

    public AuthoritativeRepository authority() {
        return authority;
    }

    public Optional<HostedRepository> hosted() {
        return authority instanceof HostedRepository hosted ? Optional.of(hosted) : Optional.empty();
    }

    public ObjectStore objects() {
        return authority.objects();
    }

    /** The project as it was a short while ago. For reading. */
    public Snapshot recent() {
        return at(authority.recent());
    }

    /** The project as last seen, for what may neither wait for the remote nor count as a use. */
    public Snapshot known() {
        return new Snapshot(this, authority.known());
    }

    /** The project as it is now. */
    public Snapshot latest() {
        return at(authority.latest());
    }

    /**
     * Reads something that names a revision or a Change. Another replica may have written that a moment ago, so a read
     * that fails is tried once more on what the remote has now.
     */
    public <T> T read(Function<Snapshot, T> reading) {
        Snapshot recent = recent();
        try {
            return reading.apply(recent);
        } catch (Problem perhapsBehind) {
            Snapshot latest = latest();
            if (latest.equals(recent)) {
                throw perhapsBehind;
            }
            return reading.apply(latest);
        }
    }

    /** An earlier or a proposed state of an environment, which need not be declared any more. */
    public DesiredState desiredAt(String environment, Revision revision) {
        return indexes(environment).desired(objects().tree(revision));
    }

    public Catalog catalog() {
        return catalog;
    }

    public SignedRecordBranch ledger(String branch) {
        return ledgers.computeIfAbsent(branch, unused -> new SignedRecordBranch(objects(), branch));
    }

    /** The refs as this instance first saw them, unless nobody has used the project yet. */
    public Optional<Refs> firstSeen() {
        return Optional.ofNullable(firstSeen.get());
    }

    public Snapshot at(Refs refs) {
        firstSeen.compareAndSet(null, refs);
        return new Snapshot(this, refs);
    }

    /** Runs a write to one environment, after those that came before it. The work may be repeated. */
    public <T> T write(String environment, Function<Snapshot, TransactionPlan<T>> work) {
        if (!environment.matches(Name.FORM)) {
            throw Problem.notFound("There is no environment " + Wording.quote(environment) + ": its name would be "
                    + Name.DESCRIPTION + ".");
        }
        return askingTwice(() -> transactions.run(environment, refs -> work.apply(at(refs))));
    }

    /** Runs a write that may concern several environments, after the earlier writes to each of them. */
    public <T> T write(Collection<String> environments, Function<Snapshot, TransactionPlan<T>> work) {
        return askingTwice(() -> transactions.runInAll(environments, refs -> work.apply(at(refs))));
    }

    /** A Git host lists its branches one by one, so a listing from the middle of a push can look like damage. */
    private static <T> T askingTwice(Supplier<T> write) {
        try {
            return write.get();
        } catch (Problem refused) {
            if (refused.code() != ErrorCode.DAMAGED_STATE) {
                throw refused;
            }
            return write.get();
        }
    }

    /** Does what a request asks, and fires {@link OperationFinished}. The outcome must be one of a few fixed words. */
    public <T> T perform(String operation, Supplier<T> work, Function<T, ?> outcomeOf) {
        long start = System.nanoTime();
        String outcome = "failed";
        try {
            T result = work.get();
            outcome = outcomeOf.apply(result).toString();
            return result;
        } catch (Problem problem) {
            outcome = problem.code().status() < 500 ? "refused" : outcome;
            throw problem;
        } finally {
            events.accept(new OperationFinished(name, operation, outcome, Duration.ofNanos(System.nanoTime() - start)));
        }
    }

    SourceDeclarations layout(Revision revision, Tree sandboxes) {
        Tree tree = objects().tree(revision);
        return layouts.computeIfAbsent(
                List.of(tree.id(), sandboxes.id()), unused -> SourceDeclarations.read(tree, revision, sandboxes));
    }

    TrustedDeclarations controls(Revision head, String defaultBranch, Tree sandboxes) {
        return controls.computeIfAbsent(
                List.of(head, defaultBranch, sandboxes.id()),
                unused -> TrustedDeclarations.of(
                        new ControlHistory(objects(), head, sandboxes, formerRefs),
                        () -> layout(head, sandboxes),
                        defaultBranch));
    }

    public EnvironmentCaches caches(String environment) {
        return caches.computeIfAbsent(environment, unused -> new EnvironmentCaches());
    }

    Indexes indexes(String environment) {
        return caches(environment).get(INDEXES, () -> new Indexes(catalog));
    }

    TemplateRepositories templates() {
        return templates;
    }

    private static <K, V> Map<K, V> cache(int size) {
        return Caffeine.newBuilder()
                .maximumSize(size)
                .executor(Runnable::run)
                .<K, V>build()
                .asMap();
    }
}
