package io.stackgate.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.outside.process.Program;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Assumptions;

/** Outside programs that tests use from PATH. */
public final class Programs {
    private Programs() {}

    /** What a program printed, on both streams. */
    public record Run(int exitCode, String output) {
        public Run succeeded() {
            assertThat(exitCode).as(output).isZero();
            return this;
        }
    }

    /** The program's path. Without it the test is skipped, or with -DrequirePrograms fails. */
    public static Path require(String name) {
        Optional<Program> program = Program.find(name).or(() -> Program.find("/usr/sbin/" + name));
        assume(program.isPresent(), name + " is not on PATH");
        return program.orElseThrow().executable();
    }

    public static void assume(boolean available, String otherwise) {
        String reason = otherwise + "; scripts/install-test-programs installs what the tests use";
        if (!available && Boolean.getBoolean("requirePrograms")) {
            throw new AssertionError(reason);
        }
        if (!available) {
            System.err.println("SKIPPED: " + reason);
            Assumptions.abort(reason);
        }
    }

    /** Runs a program with the folder as its home, so that nothing of the developer's own setup counts. */
    public static Run run(Path folder, String name, String... arguments) {
        Map<String, String> environment = Map.of(
                "PATH",
                Program.searchPath(),
                "HOME",
                folder.toString(),
                "GIT_TERMINAL_PROMPT",
                "0",
                "GIT_CONFIG_NOSYSTEM",
                "1",
                "LANG",
                "C.UTF-8");
        Program.Result result = new Program(require(name))
                .run(new Program.Call(List.of(arguments), folder, environment, Duration.ofMinutes(2), 16 << 20));
        return new Run(result.exitCode(), (result.text() + "\n" + result.errors()).strip());
    }

    public static Run git(Path folder, String... arguments) {
        return run(
                folder,
                "git",
                Stream.concat(
                                Stream.of("-c", "user.name=test", "-c", "user.email=test@example.test"),
                                Stream.of(arguments))
                        .toArray(String[]::new));
    }

    public static int freePort() {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Waits, for a bounded time, until a server that a test has started accepts connections. */
    public static void awaitPort(int port) {
        Awaitility.await()
                .atMost(Duration.ofSeconds(90))
                .pollInterval(Duration.ofMillis(50))
                .ignoreExceptions()
                .until(() -> {
                    new Socket(InetAddress.getLoopbackAddress(), port).close();
                    return true;
                });
    }
}
