package io.stackgate.workflow.run;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import io.stackgate.base.document.Limits;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Revision;
import io.stackgate.base.tree.Tree;
import io.stackgate.kinds.effect.Command;
import io.stackgate.kinds.effect.DriverAccess;
import io.stackgate.kinds.effect.EffectContext;
import io.stackgate.kinds.effect.UnitHistory;
import io.stackgate.model.desired.Unit;
import io.stackgate.model.desired.UnitSpec;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.Stored;
import io.stackgate.model.state.DesiredState;
import io.stackgate.model.state.IndexQuery;
import io.stackgate.outside.oci.Registry;
import io.stackgate.outside.process.Program;
import io.stackgate.outside.process.TaggedProcesses;
import io.stackgate.outside.process.Workspace;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.policy.Policy;
import io.stackgate.project.settings.EnvironmentSettings;
import io.stackgate.project.settings.Settings;
import java.io.File;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;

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
    public UnitHistory history() {
        return new RecordedHistory(run, state, unit, clock);
    }

    @Override
    public Tree payload() {
        return state.desired().payload(unit().address());
    }

    @Override
    public Tree source() {
        return unit().source().map(this::commitOf).orElseGet(state.snapshot().objects()::emptyTree);
    }

    @Override
    public Tree commitOf(UnitSpec.Source source) {
        return state.snapshot().objects().tree(source.revision());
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
        Path folder = requireNonNullElse(command.directory(), workspace.root());
        Program.Call call =
                new Program.Call(command.arguments(), folder, variables, timeLeft(), Limits.PAYLOAD.bytes());
        Consumer<String> errors = line -> command.screen().apply(line).lines().forEach(this::log);
        return program.run(call, command.grace(), command.quiet() ? line -> {} : this::log, errors)
                .screened(command.screen());
    }

    @Override
    public Program.Result require(Command command) {
        Program.Result result = run(command);
        if (result.exitCode() != 0) {
            String said = excerpt(result.errors().isEmpty() && !command.quiet() ? result.text() : result.errors());
            throw new Problem(
                    ErrorCode.PROGRAM_FAILED, command.program() + " ended with " + result.exitCode() + ": " + said);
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
