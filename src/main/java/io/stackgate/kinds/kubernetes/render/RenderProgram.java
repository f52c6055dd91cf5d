package io.stackgate.kinds.kubernetes.render;

import io.stackgate.base.document.Limits;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.tree.ObjectSource;
import io.stackgate.base.tree.Tree;
import io.stackgate.outside.process.Program;
import io.stackgate.outside.process.Workspace;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** A program that renders. It gets a folder with the given files and none of the service's variables, and its time, output and number of calls are bounded. */
final class RenderProgram {
    private static final int VERSION_BYTES = 1 << 20;

    /** Its files name no address. Should one slip through, no proxy answers. */
    private static final String NO_PROXY = "http://127.0.0.1:0";

    private record Build(Program program, long modified) {}

    /** One environment runs as many as there are processors, so one whose renders hang takes a quarter. */
    private final Semaphore turns;

    private final Duration timeout;
    private final Map<String, String> variables;
    private final Map<Build, String> versions = new ConcurrentHashMap<>();

    RenderProgram(Duration timeout) {
        this(timeout, Map.of());
    }

    RenderProgram(Duration timeout, Map<String, String> variables) {
        this(timeout, variables, new Semaphore(4 * Runtime.getRuntime().availableProcessors(), true));
    }

    RenderProgram(Duration timeout, Map<String, String> variables, Semaphore turns) {
        this.timeout = timeout;
        this.variables = variables;
        this.turns = turns;
    }

    /** Its errors do not show where the files were put. */
    Program.Result run(Program program, Tree files, List<String> arguments) {
        return run(program, files, arguments, Limits.MANIFEST.bytes());
    }

    String version(Program program, String... arguments) {
        return versions.computeIfAbsent(
                new Build(program, program.executable().toFile().lastModified()), build -> {
                    Program.Result result =
                            run(program, Tree.empty(ObjectSource.NONE), List.of(arguments), VERSION_BYTES);
                    if (result.exitCode() != 0 || result.text().isEmpty()) {
                        throw new Problem(
                                ErrorCode.PROGRAM_FAILED,
                                program.name() + " did not report its version: " + result.errors());
                    }
                    return result.text();
                });
    }

    private Program.Result run(Program program, Tree files, List<String> arguments, int outputLimit) {
        awaitTurn();
        try (Workspace workspace = Workspace.create()) {
            workspace.export(files, files.leaves(), "");
            Map<String, String> environment = new HashMap<>(workspace.environment());
            environment.putAll(Map.of("HTTP_PROXY", NO_PROXY, "HTTPS_PROXY", NO_PROXY));
            environment.putAll(variables);
            return program.run(new Program.Call(arguments, workspace.root(), environment, timeout, outputLimit))
                    .screened(line -> line.replace(workspace.root() + "/", ""));
        } finally {
            turns.release();
        }
    }

    private void awaitTurn() {
        try {
            if (turns.tryAcquire(timeout.toMillis(), TimeUnit.MILLISECONDS)) {
                return;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        throw new Problem(ErrorCode.BUSY, "Too much is being rendered. Nothing was written; try again shortly.");
    }
}
