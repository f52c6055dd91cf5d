package io.stackgate.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.StackgateApplication;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.awaitility.Awaitility;

/** The service as a process of its own, on a free loopback port, with the tests' users. */
public final class PackagedService implements AutoCloseable {
    public static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    private final ProcessBuilder builder;
    private Process process;
    private final Path log = Scratch.folder("log").resolve("service.log");
    private final Path data = Scratch.folder("data");
    private final int port = Programs.freePort();

    private PackagedService(List<String> launch, Map<String, String> environment, List<String> settings)
            throws IOException {
        List<String> command = new ArrayList<>(launch);
        command.addAll(List.of("--server.port=" + port, "--stackgate.data-dir=" + data));
        command.addAll(Service.userSettings());
        command.addAll(settings);
        builder = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
        builder.environment().putAll(environment);
        start();
    }

    /** Starts it again after {@link #close}, with the same port and data directory. */
    public void start() throws IOException {
        process = builder.start();
        try {
            Awaitility.await()
                    .atMost(Duration.ofMinutes(2))
                    .ignoreExceptions()
                    .until(() -> !process.isAlive()
                            || as("admin").get("/actuator/health/readiness").status() == 200);
            assertThat(process.isAlive()).as(log()).isTrue();
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    public static PackagedService fromJar(List<String> settings) throws IOException {
        return fromJar(List.of(), settings);
    }

    public static PackagedService fromJar(List<String> javaOptions, List<String> settings) throws IOException {
        return new PackagedService(
                Stream.of(List.of(JAVA), javaOptions, List.of("-jar", "target/stackgate.jar"))
                        .flatMap(List::stream)
                        .toList(),
                Map.of(),
                settings);
    }

    /** With a command line of the caller's own, to which the settings are added. */
    public static PackagedService fromCommand(List<String> command, List<String> settings) throws IOException {
        return new PackagedService(command, Map.of(), settings);
    }

    /** From the tests' class path, for what depends on the process's environment. */
    public static PackagedService fromClasses(Map<String, String> environment, List<String> settings)
            throws IOException {
        return new PackagedService(
                List.of(
                        JAVA,
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        StackgateApplication.class.getName()),
                environment,
                settings);
    }

    public Client as(String user) {
        return new Client(url(), Client.tokenOf(user), Map.of());
    }

    public String url() {
        return "http://127.0.0.1:" + port;
    }

    public Path dataDirectory() {
        return data;
    }

    public long pid() {
        return process.pid();
    }

    /** Sends SIGTERM, as an orchestrator does. */
    public CompletableFuture<Process> terminate() {
        process.destroy();
        return process.onExit();
    }

    public String log() throws IOException {
        return Files.readString(log, ISO_8859_1);
    }

    /** Sends SIGKILL. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
