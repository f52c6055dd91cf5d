package io.stackgate.outside.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** An executable. Its arguments are passed as they are, never through a shell. */
public record Program(Path executable) {
    public static final Duration GRACE = Duration.ofSeconds(10);

    private static final int ERROR_BYTES = 64 << 10;
    private static final int LINGER_SECONDS = 5;
    private static final Executor PUMPS = DaemonThreads.named("program-output");

    /**
     * One call.
     *
     * @param environment every variable that the program gets; none of the service's own is passed on
     */
    public record Call(
            List<String> arguments,
            Path directory,
            Map<String, String> environment,
            Duration timeout,
            int outputLimit) {}

    /** How a call ended. */
    public static final class Result {
        private final int exitCode;
        private final byte[] output;
        private final String errors;

        private Result(int exitCode, byte[] output, String errors) {
            this.exitCode = exitCode;
            this.output = output;
            this.errors = errors;
        }

        public int exitCode() {
            return exitCode;
        }

        public byte[] output() {
            return output;
        }

        public String text() {
            return new String(output, UTF_8).strip();
        }

        public String errors() {
            return errors;
        }

        /** The same with what the screen leaves of each line of its errors. */
        public Result screened(UnaryOperator<String> screen) {
            return new Result(
                    exitCode,
                    output,
                    errors.lines().map(screen).collect(joining("\n")).strip());
        }
    }

    /** Finds a program by its path, or by its name on PATH. */
    public static Optional<Program> find(String name) {
        return find(name, searchPath());
    }

    public static Optional<Program> find(String name, String searchPath) {
        Stream<Path> places = name.contains(File.separator) || name.contains("/")
                ? Stream.of(Path.of(name))
                : Arrays.stream(searchPath.split(File.pathSeparator, -1))
                        .filter(folder -> !folder.isEmpty())
                        .flatMap(folder -> Stream.of(Path.of(folder, name), Path.of(folder, name + ".exe")));
        return places.filter(place -> Files.isRegularFile(place) && Files.isExecutable(place))
                .findFirst()
                .map(place -> new Program(place.toAbsolutePath()));
    }

    public static String searchPath() {
        return requireNonNullElse(System.getenv("PATH"), "");
    }

    public String name() {
        return String.valueOf(executable.getFileName());
    }

    /**
     * Runs the program to its end. One that has to be stopped takes its children with it. What one that ends by itself
     * leaves in the background is for {@link TaggedProcesses} to find.
     */
    public Result run(Call call) {
        return run(call, GRACE, line -> {}, line -> {});
    }

    /** The same, passing on each line of its output and of its errors as it comes, and with its own time to end when it is stopped. */
    public Result run(Call call, Duration grace, Consumer<String> outputLines, Consumer<String> errorLines) {
        Process process = start(call);
        try {
            process.getOutputStream().close();

            ByteArrayOutputStream output = new ByteArrayOutputStream();
            AtomicReference<String> errors = new AtomicReference<>("");
            CompletableFuture<Void> overflow = new CompletableFuture<>();
            CompletableFuture<Void> drained = CompletableFuture.allOf(
                    pump(new Lines(process.getInputStream(), outputLines), chunk -> {
                        if (output.size() + chunk.length > call.outputLimit) {
                            overflow.complete(null);
                        } else {
                            output.writeBytes(chunk);
                        }
                    }),
                    pump(
                            new Lines(process.getErrorStream(), errorLines),
                            chunk ->
                                    errors.updateAndGet(kept -> kept.substring(Math.max(0, kept.length() - ERROR_BYTES))
                                            + new String(chunk, UTF_8))));
            if (!awaitEither(process.onExit(), overflow, call.timeout)) {
                throw new Problem(
                        ErrorCode.PROGRAM_FAILED,
                        name() + " did not finish within " + Math.round(call.timeout.toMillis() / 1000.0)
                                + " s and was stopped.");
            }
            // Something that it has left in the background may hold its output open for ever.
            // The wait is in steps, so that one long pause of this process does not pass for that and cut the output.
            int waited = 0;
            while (waited < LINGER_SECONDS && !awaitEither(drained, overflow, Duration.ofSeconds(1))) {
                waited++;
            }
            if (overflow.isDone()) {
                throw new Problem(
                        ErrorCode.TOO_LARGE,
                        name() + " wrote more than the limit of " + Wording.mebibytes(call.outputLimit)
                                + ". Split the Unit.");
            }
            return new Result(
                    process.exitValue(),
                    output.toByteArray(),
                    requireNonNull(errors.get()).strip());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Problem(ErrorCode.PROGRAM_FAILED, name() + " was stopped before it finished.");
        } catch (IOException | ExecutionException e) {
            throw new Problem(
                    ErrorCode.PROGRAM_FAILED, "The output of " + name() + " could not be read: " + e.getMessage());
        } finally {
            stop(process, grace);
        }
    }

    /**
     * Whether one of the two ends in time. This waits on a latch, since a fork-join pool adds a thread for each that waits
     * on a future, and would so start all its queued programs at once.
     */
    private static boolean awaitEither(CompletableFuture<?> one, CompletableFuture<?> other, Duration timeout)
            throws InterruptedException, ExecutionException {
        CountDownLatch ended = new CountDownLatch(1);
        CompletableFuture<Object> first = CompletableFuture.anyOf(one, other);
        var unused = first.whenComplete((result, failure) -> ended.countDown());
        if (!ended.await(timeout.toNanos(), TimeUnit.NANOSECONDS)) {
            return false;
        }
        first.get();
        return true;
    }

    private Process start(Call call) {
        List<String> command = new ArrayList<>(List.of(executable.toString()));
        command.addAll(call.arguments);
        ProcessBuilder builder = new ProcessBuilder(command).directory(call.directory.toFile());
        builder.environment().clear();
        builder.environment().putAll(call.environment);
        try {
            return builder.start();
        } catch (IOException e) {
            throw new Problem(ErrorCode.PROGRAM_FAILED, name() + " could not be started: " + e.getMessage());
        }
    }

    private static CompletableFuture<Void> pump(InputStream stream, Consumer<byte[]> chunks) {
        return CompletableFuture.runAsync(
                () -> {
                    byte[] buffer = new byte[ERROR_BYTES];
                    try {
                        for (int count = stream.read(buffer); count >= 0; count = stream.read(buffer)) {
                            chunks.accept(Arrays.copyOf(buffer, count));
                        }
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                },
                PUMPS);
    }

    /** The program is asked first, so that it can save its state and release its locks. */
    private static void stop(Process process, Duration grace) {
        if (process.isAlive()) {
            List<ProcessHandle> descendants = process.descendants().toList();
            process.toHandle().destroy();
            process.onExit()
                    .completeOnTimeout(process, grace.toMillis(), TimeUnit.MILLISECONDS)
                    .join();
            process.toHandle().destroyForcibly();
            descendants.forEach(ProcessHandle::destroyForcibly);
        }
    }
}
