package io.stackgate.soak;

import io.stackgate.testing.PackagedService;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Starts the packaged service as quickly as a JVM can: unpacked, from a class archive, with the quick compiler alone. */
final class Launcher {
    private static final Path FOLDER = Scratch.folder("unpacked");
    private static final String JAR = FOLDER.resolve("stackgate.jar").toString();
    private static final Path ARCHIVE = FOLDER.resolve("classes.jsa");
    private static final List<String> OPTIONS = List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx512m");

    private Launcher() {}

    static PackagedService start(String... settings) throws IOException {
        return startThrough(List.of(), settings);
    }

    static PackagedService start(List<String> mirror, String... settings) throws IOException {
        return start(Stream.concat(mirror.stream(), Stream.of(settings)).toArray(String[]::new));
    }

    /** The wrapper gets the service's command line as its arguments, and has to become that process. */
    static PackagedService startThrough(List<String> wrapper, String... settings) throws IOException {
        if (!Files.exists(ARCHIVE)) {
            prepare();
        }
        return PackagedService.fromCommand(
                Stream.of(
                                wrapper,
                                List.of(PackagedService.JAVA),
                                OPTIONS,
                                List.of("-XX:SharedArchiveFile=" + ARCHIVE, "-jar", JAR))
                        .flatMap(List::stream)
                        .toList(),
                Stream.concat(Stream.of("--logging.level.io.stackgate.http.RequestLog=warn"), Stream.of(settings))
                        .toList());
    }

    /** Starts an instance that is expected to end by itself. */
    static Programs.Run runOn(Path data, String... options) {
        return java(Stream.of(
                        OPTIONS,
                        List.of(options),
                        List.of(
                                "-jar",
                                JAR,
                                "--server.port=0",
                                "--stackgate.demo=false",
                                "--stackgate.data-dir=" + data))
                .flatMap(List::stream)
                .toArray(String[]::new));
    }

    private static void prepare() {
        String packaged = Path.of("target/stackgate.jar").toAbsolutePath().toString();
        java("-Djarmode=tools", "-jar", packaged, "extract", "--force", "--destination", FOLDER.toString())
                .succeeded();
        runOn(
                        Scratch.folder("data"),
                        "-XX:ArchiveClassesAtExit=" + ARCHIVE,
                        "-Xlog:disable",
                        "-Dspring.context.exit=onRefresh")
                .succeeded();
    }

    private static Programs.Run java(String... arguments) {
        return Programs.run(FOLDER, PackagedService.JAVA, arguments);
    }
}
