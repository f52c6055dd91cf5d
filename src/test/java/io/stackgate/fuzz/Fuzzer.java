package io.stackgate.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import io.stackgate.base.binding.Binder;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Runs Jazzer on each target for a bounded time: {@code mvn -Pfuzz verify -Dseconds=60 -Donly="yaml glob"}. Each has a JVM
 * of its own, so that no other test runs on instrumented classes. A finding is saved among the target's inputs, where
 * {@link ReplayTest} fails on it until it is fixed.
 */
public final class Fuzzer {
    private static final String INSTRUMENTED = String.join(
            File.pathSeparator,
            "io.stackgate.**",
            "org.yaml.snakeyaml.**",
            "tools.jackson.core.**",
            "org.apache.commons.compress.**");

    private static final Pattern LIBRARIES =
            Pattern.compile("(jazzer|jackson|snakeyaml|commons|caffeine|jspecify|assertj)-.*");

    private static Target target;

    private Fuzzer() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        List<String> names = Stream.of(Target.values()).map(Binder::word).toList();
        List<String> only = List.of(arguments).subList(1, arguments.length);
        if (!names.containsAll(only)) {
            throw new IllegalArgumentException("The targets are " + names + ".");
        }
        boolean clean = true;
        for (Target each : Target.values()) {
            if (only.isEmpty() || only.contains(Binder.word(each))) {
                clean &= fuzz(each, Integer.parseInt(arguments[0]));
            }
        }
        System.exit(clean ? 0 : 1);
    }

    /** Called by Jazzer. */
    public static void fuzzerInitialize(String[] arguments) {
        target = Target.valueOf(arguments[0]);
    }

    /** Called by Jazzer. */
    public static void fuzzerTestOneInput(byte[] input) {
        target.accepts(input);
    }

    /** Jazzer scans all of it at the start, which for the whole service would fill the heap. */
    private static String classPath() {
        return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .map(File::new)
                .filter(entry -> entry.isDirectory()
                        || LIBRARIES.matcher(entry.getName()).matches())
                .map(File::getPath)
                .collect(joining(File.pathSeparator));
    }

    private static boolean fuzz(Target chosen, int seconds) throws IOException, InterruptedException {
        Path corpus = Files.createDirectories(Path.of("target/fuzz", Binder.word(chosen)));
        Path log = Path.of(corpus + ".log");
        int status = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx256m",
                        "-XX:-OmitStackTraceInFastThrow",
                        "-cp",
                        classPath(),
                        "com.code_intelligence.jazzer.Jazzer",
                        "--target_class=" + Fuzzer.class.getName(),
                        "--target_args=" + chosen.name(),
                        "--instrumentation_includes=" + INSTRUMENTED,
                        "--custom_hook_includes=" + INSTRUMENTED,
                        "--reproducer_path=target/fuzz",
                        "-artifact_prefix=" + chosen.inputs() + "/",
                        "-max_total_time=" + seconds,
                        "-timeout=20",
                        "-max_len=4096",
                        "-print_final_stats=1",
                        corpus.toString(),
                        chosen.inputs().toString())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start()
                .waitFor();
        String executions = Files.readString(log, ISO_8859_1)
                .lines()
                .filter(line -> line.startsWith("stat::number_of_executed_units"))
                .map(line -> line.replaceAll("\\D", ""))
                .findFirst()
                .orElse("no");
        System.out.printf(
                "%-12s %9s executions, %s%n",
                Binder.word(chosen), executions, status == 0 ? "no finding" : "FAILED: see " + log);
        return status == 0;
    }
}
