package io.stackgate.kinds.effect;

import io.stackgate.base.tree.Revision;
import io.stackgate.base.tree.Tree;
import io.stackgate.model.desired.Unit;
import io.stackgate.model.desired.UnitSpec;
import io.stackgate.model.resource.Address;
import io.stackgate.outside.process.Program;
import io.stackgate.outside.process.Workspace;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One call of a reconciler: the Unit that it is about, and all that it may reach. */
public interface EffectContext {

    String project();

    String environment();

    Unit unit();

    /** The desired commit that the Unit was read from. */
    Revision desiredRevision();

    /** Whether a commit is on the live desired branch, and holds this Unit's document and payload unchanged. */
    boolean isExactRevision(Revision revision);

    /** Whether a commit holds this Unit's payload, whatever its document says there. */
    boolean hasSamePayload(Revision revision);

    Tree payload();

    /** The whole source commit of the Unit. It is empty for a Unit without a source. */
    Tree source();

    /** The result in the Unit's last Receipt, whichever version of the Unit that was for. */
    <R> Optional<R> previousResult(Class<R> type);

    /** The spec of the version that the last Receipt was for, if the repository still holds it. */
    <S extends UnitSpec> Optional<S> previousSpec(Class<S> type);

    /** The specs of the versions that were attempted since the last Receipt, before this effect. What they made may still be there. */
    <S extends UnitSpec> List<S> attemptedSpecs(Class<S> type);

    /** Does a step, unless an earlier try of this version has finished it. */
    void once(String step, Runnable work);

    /** A teardown calls this before it removes anything. From then on its deletion cannot be taken back. */
    void beginRemoval();

    /** If a program leaves this file of the workspace behind, it is kept, and the Unit is halted until an admin has acted. */
    void rescueIfLeft(Path file);

    /** Whether an admin has asked to take the fields that others manage. */
    boolean takesOver();

    /** The specs of this type of the environment's other Units that are to stay. What they use must not be removed. */
    <S extends UnitSpec> Map<Address, S> neighbours(Class<S> type);

    DriverAccess reach();

    /** An empty folder, which is removed afterwards. */
    Workspace workspace();

    /**
     * Runs a program with the environment's variables and no others. A failure to start it, a timeout and a cancellation
     * throw; its exit code is for the caller to judge.
     */
    Program.Result run(Command command);

    /** The same, for a program that has to succeed. The problem holds what it has complained of. */
    Program.Result require(Command command);

    /** A program's complaint for a reason: in its lines, without secrets, and if it is long, its start and its end. */
    String excerpt(String output);

    /** Whether a program is on the environment's PATH. */
    boolean has(String program);

    void log(String line);

    /** Logs a line, and shows it in the Run's result. */
    void warn(String line);

    /** Keeps a value out of the log and out of every reason from now on. */
    void hide(String secret);

    Instant now();

    /** Waits before asking again. It throws if the Run is cancelled or the Unit's time is up. */
    void pause(Duration duration);
}
