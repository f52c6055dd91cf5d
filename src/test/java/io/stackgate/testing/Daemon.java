package io.stackgate.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.outside.process.Program;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.awaitility.Awaitility;

/** A server that runs until the tests end. Its output goes to a file in its folder. */
public record Daemon(Process process, Path log) {

    public static Daemon start(Path folder, Map<String, String> variables, String program, String... arguments) {
        List<String> command = new ArrayList<>(List.of(Programs.require(program).toString()));
        command.addAll(List.of(arguments));
        try {
            Path log = Files.createTempFile(folder, program, ".log");
            ProcessBuilder builder = new ProcessBuilder(command)
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile());
            builder.environment().clear();
            builder.environment()
                    .putAll(Map.of(
                            "PATH", Program.searchPath(), "HOME", folder.toString(), "TMPDIR", folder.toString()));
            builder.environment().putAll(variables);
            Process process = builder.start();
            // Asked politely, kube-apiserver takes more than ten seconds to go.
            Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
            return new Daemon(process, log);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Starts it, and waits until it listens on the port. */
    static void listening(Path folder, int port, Map<String, String> variables, String program, String... arguments) {
        start(folder, variables, program, arguments);
        Programs.awaitPort(port);
    }

    /** Waits for a bounded time. If the server ends meanwhile, the failure shows its output. */
    public void await(Callable<Boolean> ready) {
        Awaitility.await()
                .atMost(Duration.ofMinutes(2))
                .pollInterval(Duration.ofMillis(300))
                .until(() -> !process.isAlive() || ready.call());
        assertThat(process.isAlive()).as(this::output).isTrue();
    }

    public String output() {
        try {
            return Files.readString(log);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
