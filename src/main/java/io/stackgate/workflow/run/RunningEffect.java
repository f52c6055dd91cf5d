package io.stackgate.workflow.run;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.document.Limits;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Origin;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Revision;
import io.stackgate.base.tree.Tree;
import io.stackgate.kinds.effect.Command;
import io.stackgate.kinds.effect.DriverAccess;
import io.stackgate.kinds.effect.EffectContext;
import io.stackgate.model.desired.Unit;
import io.stackgate.model.desired.UnitSpec;
import io.stackgate.model.observed.AttemptedVersions;
import io.stackgate.model.observed.Receipt;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.Stored;
import io.stackgate.model.state.DesiredState;
import io.stackgate.model.state.IndexQuery;
import io.stackgate.outside.git.BranchChange;
import io.stackgate.outside.git.CommitMessage;
import io.stackgate.outside.git.ObjectStore;
import io.stackgate.outside.git.TransactionPlan;
import io.stackgate.outside.oci.Registry;
import io.stackgate.outside.process.Program;
import io.stackgate.outside.process.TaggedProcesses;
import io.stackgate.outside.process.Workspace;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.policy.Policy;
import io.stackgate.project.roles.Caller;
import io.stackgate.project.settings.EnvironmentSettings;
import io.stackgate.project.settings.Settings;
import java.io.File;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** One effect while it runs. Closing it ends every process that it has started, and removes its files. */
final class RunningEffect implements EffectContext, AutoCloseable {

    private static final int EXCERPT = 1500;

    private final ActiveRun run;
    private final EnvironmentState state;
    private final Stored<Unit> unit;
    private final TaggedProcesses processes;
    private final RescuedStates rescued;
    private final Clock clock;
    private final Instant deadline;
    private final DriverAccess reach;
    private final Workspace workspace;
    private boolean ranPrograms;

    RunningEffect(
            ActiveRun run,
            EnvironmentState state,
            Stored<Unit> unit,
            String token,
            RescuedStates rescued,
            Clock clock) {
        this.rescued = rescued;
        this.run = run;
        this.state = state;
        this.unit = unit;
        this.processes = new TaggedProcesses(token);
        this.workspace = Workspace.create(LeaseKeeper.labelOf(token));
        this.clock = clock;
        EnvironmentSettings settings = run.settings();
        deadline = clock.instant().plus(settings.timeout());
        reach = new DriverAccess(
                Settings.prefixOf(state.project().name(), state.name()),
                settings.kubeContexts(),
                settings.argocdContexts(),
                settings.variablesFor(unit.value().kind().name()),
                settings.givenTo(unit.value().kind().name()).keySet(),
                run.project().settings().registries(),
                state.environment().policy().teardown() == Policy.Teardown.DELETE_OBJECTS);
        // Which variables are secret is not known, so all are hidden but those that only name files.
        reach.variables().values().stream()
                .filter(value -> !new File(value.split(File.pathSeparator, 2)[0]).exists())
                .forEach(this::hide);
        reach.registries().stream()
                .map(Registry::password)
                .filter(Objects::nonNull)
                .forEach(this::hide);
    }

    @Override
    public String project() {
        return state.project().name();
    }

    @Override
    public String environment() {
        return state.name();
    }

    @Override
    public Unit unit() {
        return unit.value();
    }

    @Override
    public Revision desiredRevision() {
        return state.desiredRevision().orElseThrow();
    }

    @Override
    public boolean isExactRevision(Revision revision) {
        EnvironmentState now = run.project().latest().environment(state.name());
        if (now.desiredRevision()
                .filter(head -> now.snapshot().objects().isAncestor(revision, head))
                .isEmpty()) {
            return false;
        }
        DesiredState then = now.withDesired(revision).desired();
        return then.tree().file(unit.path()).equals(Optional.of(unit.file()))
                && then.payload(unit().address()).id().equals(payload().id());
    }

    @Override
    public boolean hasSamePayload(Revision revision) {
        EnvironmentState now = run.project().recent().environment(state.name());
        return now.snapshot().objects().has(revision)
                && now.withDesired(revision)
                        .desired()
                        .payload(unit().address())
                        .id()
                        .equals(payload().id());
    }

    @Override
    public Tree payload() {
        return state.desired().payload(unit().address());
    }

    @Override
    public Tree source() {
        ObjectStore objects = state.snapshot().objects();
        return unit().source().map(source -> objects.tree(source.revision())).orElseGet(objects::emptyTree);
    }

    @Override
    public <R> Optional<R> previousResult(Class<R> type) {
        return new Faults()
                .attempt(() -> state.observed()
                        .receipt(unit().address())
                        .filter(receipt -> receipt.value().spec().subject().equals(Receipt.Subject.of(unit())))
                        .map(receipt ->
                                Binder.read(receipt.value().status().result(), type, Origin.file(receipt.path()))))
                .flatMap(found -> found);
    }

    @Override
    public <S extends UnitSpec> Optional<S> previousSpec(Class<S> type) {
        return new Faults()
                .attempt(() -> state.observed()
                        .receipt(unit().address())
                        .flatMap(receipt -> version(receipt.value().spec().desired())))
                .flatMap(found -> found)
                .map(version -> version.value().spec())
                .filter(type::isInstance)
                .map(type::cast);
    }

    @Override
    public <S extends UnitSpec> List<S> attemptedSpecs(Class<S> type) {
        return attempts().versions().stream()
                .flatMap(version -> new Faults()
                                .attempt(() -> version(new Receipt.Desired(
                                        version.unitBlob(), version.revision().hex())))
                                .flatMap(found -> found)
                                .stream())
                .map(version -> version.value().spec())
                .filter(type::isInstance)
                .map(type::cast)
                .toList();
    }

    @Override
    public void once(String step, Runnable work) {
        if (!attempts().haveDone(step, unit.blob())) {
            work.run();
            record(now -> Outcomes.keep(
                    now,
                    unit().address(),
                    now.observed().attempts(unit().address()).having(step),
                    CommitMessage.of("Note " + step + " of " + unit().address() + " as done"),
                    Caller.SERVICE,
                    now()));
        }
    }

    @Override
    public void beginRemoval() {
        record(now -> {
            if (!now.desired().unit(unit().address()).map(Stored::blob).equals(Optional.of(unit.blob()))) {
                throw new Problem(ErrorCode.CONFLICT, "Its deletion has been taken back, so nothing was removed.");
            }
            return Outcomes.attempt(now, unit, run.request(), now());
        });
    }

    @Override
    public void rescueIfLeft(Path file) {
        run.uninterrupted(() -> rescued.watch(state.project(), state.name(), unit().address(), processes.mark(), file));
    }

    @Override
    public boolean takesOver() {
        return run.request().takeOver();
    }

    /** Saves the file that was to be rescued, if it is there, and says where it is kept. */
    Optional<String> rescue() {
        return rescued.collect(state.project(), state.name(), unit().address(), processes.mark());
    }

    private void rescueOrWarn() {
        try {
            rescue();
        } catch (Problem unrecorded) {
            warn("Its state is saved, and it is halted as soon as Git can be written. " + unrecorded.detail());
        }
    }

    private AttemptedVersions attempts() {
        return state.observed().attempts(unit().address());
    }

    private void record(Function<EnvironmentState, List<BranchChange>> changes) {
        run.uninterrupted(() -> run.project()
                .write(
                        state.name(),
                        snapshot -> TransactionPlan.of(changes.apply(snapshot.environment(state.name())))));
    }

    private Optional<Stored<Unit>> version(Receipt.Desired receipted) {
        return Optional.ofNullable(receipted.revision())
                .flatMap(Revision::parse)
                .filter(state.snapshot().objects()::has)
                .flatMap(revision -> state.withDesired(revision).desired().unit(unit().address()))
                .filter(version -> version.blob().equals(receipted.unitBlob()));
    }

    @Override
    public <S extends UnitSpec> Map<Address, S> neighbours(Class<S> type) {
        DesiredState desired = state.desired();
        return desired.select(IndexQuery.family(Family.UNIT)).stream()
                .map(id -> desired.unit(id.address()).orElseThrow().value())
                .filter(other -> !other.isDeleting()
                        && !other.address().equals(unit().address())
                        && type.isInstance(other.spec()))
                .collect(toMap(Unit::address, other -> type.cast(other.spec())));
    }

    @Override
    public DriverAccess reach() {
        return reach;
    }

    @Override
    public Workspace workspace() {
        return workspace;
    }

    @Override
    public Program.Result run(Command command) {
        Program program = find(command.program())
                .orElseThrow(() -> new Problem(
                        ErrorCode.PROGRAM_MISSING,
                        command.program()
                                + " is not installed where the service runs. Put it on its PATH, or set PATH under "
                                + reach.settings() + ".variables."));
        Map<String, String> variables = new HashMap<>(reach.variables());
        variables.keySet().removeAll(command.withheld());
        workspace.environment().forEach(variables::putIfAbsent);
        variables.putAll(command.variables());
        variables.put(TaggedProcesses.VARIABLE, processes.mark());
        log("$ " + command.program() + " " + String.join(" ", command.arguments()));
        ranPrograms = true;
        Program.Call call = new Program.Call(
                command.arguments(),
                requireNonNullElse(command.directory(), workspace.root()),
                variables,
                timeLeft(),
                Limits.PAYLOAD.bytes());
        Consumer<String> errors = line -> command.screen().apply(line).lines().forEach(this::log);
        return program.run(call, command.grace(), command.quiet() ? line -> {} : this::log, errors)
                .screened(command.screen());
    }

    @Override
    public Program.Result require(Command command) {
        Program.Result result = run(command);
        if (result.exitCode() != 0) {
            throw new Problem(
                    ErrorCode.PROGRAM_FAILED,
                    "%s ended with %d: %s"
                            .formatted(
                                    command.program(),
                                    result.exitCode(),
                                    excerpt(
                                            result.errors().isEmpty() && !command.quiet()
                                                    ? result.text()
                                                    : result.errors())));
        }
        return result;
    }

    @Override
    public String excerpt(String output) {
        String said = run.log().redactLines(output);
        return said.length() <= 2 * EXCERPT
                ? said
                : Wording.cut(said, EXCERPT) + "\n(the log has more)\n"
                        + said.substring(said.offsetByCodePoints(said.length(), -EXCERPT / 2));
    }

    @Override
    public boolean has(String program) {
        return find(program).isPresent();
    }

    @Override
    public void log(String line) {
        run.log().output("[" + unit().address() + "] " + line);
    }

    @Override
    public void warn(String line) {
        run.warn(unit().id() + ": " + line);
    }

    @Override
    public void hide(String secret) {
        run.log().hide(secret);
    }

    @Override
    public Instant now() {
        return clock.instant();
    }

    @Override
    public void pause(Duration duration) {
        try {
            Thread.sleep(Math.min(duration.toMillis(), timeLeft().toMillis()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Problem(ErrorCode.PROGRAM_FAILED, "It was stopped before it finished.");
        }
    }

    @Override
    public void close() {
        if (ranPrograms) {
            processes.kill();
        }
        try { // If the file cannot be copied, the workspace has to stay.
            rescueOrWarn();
            workspace.close();
        } catch (UncheckedIOException e) {
            warn("Its temporary files could not all be removed: " + e.getMessage());
        }
    }

    private Optional<Program> find(String program) {
        return Program.find(program, reach.variables().getOrDefault("PATH", Program.searchPath()));
    }

    private Duration timeLeft() {
        Duration left = Duration.between(clock.instant(), deadline);
        if (left.isNegative() || left.isZero()) {
            throw new Problem(
                    ErrorCode.PROGRAM_FAILED,
                    "It did not finish within " + run.settings().timeout().toSeconds()
                            + " s. If it needs longer, raise " + reach.settings() + ".timeout.");
        }
        return left;
    }
}
