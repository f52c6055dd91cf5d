package io.stackgate.benchmark;

import io.stackgate.testing.Apps;
import io.stackgate.testing.BareRepository;
import io.stackgate.testing.Client;
import io.stackgate.testing.Documents;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Scratch;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.awaitility.Awaitility;

/** Whole commands through the launcher, from the start of the process to its end. */
final class Commands {
    private static final int APPS = 20;
    private static final int ROUNDS = 12;
    private static final int WARM_UP = 3;

    private final Path home = Scratch.folder("home");
    private final Path checkout = Scratch.folder("checkout");
    private final Map<String, Timings> timings = new LinkedHashMap<>();
    private final String url;

    private Commands(String url) {
        this.url = url;
    }

    static Runnable prepare(Stage stage) {
        Map<String, String> files = new HashMap<>(Documents.project());
        IntStream.range(0, APPS).forEach(i -> files.putAll(Apps.plain("web" + i, Apps.EVERYWHERE)));
        BareRepository remote = stage.project("cli", files);
        return () -> {
            stage.client("cli");
            new Commands(stage.url()).measure(remote);
        };
    }

    private void measure(BareRepository remote) {
        Programs.git(checkout, "clone", "--quiet", remote.path().toString(), ".")
                .succeeded();
        Timings.once("the very first command, validate", () -> run("author", "validate"));
        Awaitility.await().atMost(Duration.ofMinutes(1)).until(() -> {
            try (Stream<Path> cached = Files.find(home, 4, (file, attributes) -> file.endsWith("classes.jsa"))) {
                return cached.findAny().isPresent();
            }
        });
        for (int round = 1; round <= ROUNDS; round++) {
            String app = "web" + round;
            time("author", "init --dry-run");
            time("author", "validate");
            time("author", "release " + app);
            time("author", "deploy " + app + " --to dev");
            time("author", "promote " + app + " --to prod");
            time("first", "approve " + round + " --yes");
            time("author", "status");
        }
        timings.values().forEach(command -> command.report(WARM_UP));
    }

    private void time(String user, String line) {
        timings.computeIfAbsent("stackgate " + line.split(" ", 2)[0], Timings::new)
                .time(() -> run(user, line));
    }

    private Programs.Run run(String user, String line) {
        return Programs.run(
                        checkout,
                        "sh",
                        "-c",
                        "XDG_CACHE_HOME=%s STACKGATE_URL=%s STACKGATE_PROJECT=cli STACKGATE_TOKEN=%s exec '%s' %s"
                                .formatted(
                                        home,
                                        url,
                                        Client.tokenOf(user),
                                        Path.of("bin/stackgate").toAbsolutePath(),
                                        line))
                .succeeded();
    }
}
