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
import java.util.Map;

/** One call of a reconciler: the Unit that it is about, and all that it may reach. */
public interface EffectContext {

    String project();

    String environment();

    Unit unit();

    /** The desired commit that the Unit was read from. */
    Revision desiredRevision();

    UnitHistory history();

    Tree payload();

    /** The whole source commit of the Unit. It is empty for a Unit without a source. */
    Tree source();

    /** The same for a neighbour's source. */
    Tree commitOf(UnitSpec.Source source);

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
