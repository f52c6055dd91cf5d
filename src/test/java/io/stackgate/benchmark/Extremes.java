package io.stackgate.benchmark;

import static io.stackgate.benchmark.LargeInputs.APPLY;
import static io.stackgate.benchmark.LargeInputs.IN_DOCUMENT;
import static io.stackgate.benchmark.LargeInputs.mappings;
import static io.stackgate.benchmark.LargeInputs.strings;
import static io.stackgate.benchmark.LargeInputs.variables;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import io.stackgate.testing.BareRepository;
import io.stackgate.testing.Client;
import io.stackgate.testing.Documents;
import io.stackgate.testing.PackagedService;
import io.stackgate.testing.Reply;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;

/**
 * Sends input just past each limit to a service with a small heap, and the worst input just inside it to one with a
 * large one. Each case has a project of its own, so what the earlier ones have left in the caches stays there.
 */
final class Extremes {
    private static final String SMALL_HEAP = "256m";
    private static final String LARGE_HEAP = "768m";
    static final String CROWD = "crowd";
    private static final int AT_ONCE = 24;
    private static final int ROUNDS = 3;

    private Extremes() {}

    static void run() {
        try (Downloads downloads = new Downloads()) {
            LargeInputs inputs = new LargeInputs();
            measure(
                    SMALL_HEAP,
                    Stream.of(inputs.past, downloads.cases(), Pushes.cases())
                            .flatMap(List::stream)
                            .toList(),
                    downloads);
            measure(LARGE_HEAP, inputs.inside, downloads);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void measure(String heap, List<Extreme> cases, Downloads downloads) throws IOException {
        List<String> settings = new ArrayList<>(List.of(
                project(CROWD, Map.of()),
                "--stackgate.projects." + CROWD + ".webhook-secret=a-secret-for-the-benchmark"));
        for (Extreme one : cases) {
            String name = "p" + cases.indexOf(one);
            settings.add(project(name, one.files().get()));
            downloads.settings(name).forEach(settings::add);
        }
        try (PackagedService service = PackagedService.fromJar(List.of("-Xmx" + heap), settings)) {
            Client crowd = client(service, CROWD);
            IntStream.range(0, 20)
                    .forEach(i -> crowd.post(APPLY, variables("warm", mappings(1000 * i)))
                            .committed());
            SoftAssertions all = new SoftAssertions();
            // A refusal changes nothing, so the first round can be the warm-up of the others.
            boolean refusals = heap.equals(SMALL_HEAP);
            for (int round = 1; round <= (refusals ? ROUNDS : 1); round++) {
                String title = refusals ? "past the limit, round " + round : "inside the limit";
                Map<String, Duration> times = new HashMap<>();
                for (Extreme one : cases) {
                    times.put(one.name(), send(service, "p" + cases.indexOf(one), one, title, all));
                }
                Map.Entry<String, Duration> slowest = Collections.max(times.entrySet(), Map.Entry.comparingByValue());
                System.out.printf(
                        "The slowest under a heap of %s: %s, %d ms%n",
                        heap, slowest.getKey(), slowest.getValue().toMillis());
            }
            if (!refusals) {
                all.assertThat(atOnce(crowd, "bodies of 16 MiB", variables("web", strings())))
                        .containsKey(200)
                        .hasSize(2)
                        .containsKey(503);
                all.assertThat(atOnce(crowd, "bodies of small values", variables("web", mappings(IN_DOCUMENT - 100)))
                                .keySet())
                        .contains(200)
                        .isSubsetOf(200, 503);
            }
            all.assertThat(service.log().lines().filter(line -> line.contains("OutOfMemoryError")))
                    .isEmpty();
            all.assertAll();
        }
    }

    private static Duration send(
            PackagedService service, String project, Extreme one, String title, SoftAssertions all) {
        Supplier<Reply> request = one.request().apply(client(service, project));
        Duration cpu = cpuOf(service);
        long start = System.nanoTime();
        Reply reply = request.get();
        Duration time = Duration.ofNanos(System.nanoTime() - start);
        String name = title + ": " + one.name();
        System.out.printf(
                "%-56s %d in %5d ms, %5d ms of CPU%n",
                name, reply.status(), time.toMillis(), cpuOf(service).minus(cpu).toMillis());
        all.assertThat(reply.status() == one.status() && reply.text().contains(one.words()))
                .as("%s: %.300s", name, reply.text())
                .isTrue();
        return time;
    }

    /** Dry runs, since those do not queue behind each other. Gives the number of replies by their status. */
    private static Map<Integer, Long> atOnce(Client project, String name, String text) {
        byte[] body = text.getBytes(UTF_8);
        List<CompletableFuture<Integer>> replies = IntStream.range(0, AT_ONCE)
                .mapToObj(i -> CompletableFuture.supplyAsync(
                        () -> project.send("POST", APPLY + "&dryRun=true", body).status(),
                        work -> new Thread(work).start()))
                .toList();
        Map<Integer, Long> statuses = replies.stream().collect(groupingBy(CompletableFuture::join, counting()));
        System.out.printf("%d %s at once, by status: %s%n", AT_ONCE, name, statuses);
        return statuses;
    }

    /** Returns the project's setting. */
    private static String project(String name, Map<String, String> files) {
        BareRepository remote = BareRepository.create();
        remote.commit("main", Documents.project());
        remote.commit("main", files);
        return "--stackgate.projects." + name + ".remote=" + remote.path();
    }

    private static Client client(PackagedService service, String project) {
        Client client = service.as("author").below("/api/v1/projects/" + project + "/");
        client.get("environments").ok();
        return client;
    }

    private static Duration cpuOf(PackagedService service) {
        return ProcessHandle.of(service.pid())
                .flatMap(process -> process.info().totalCpuDuration())
                .orElseThrow();
    }
}
