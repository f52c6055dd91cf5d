package io.stackgate.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import io.stackgate.document.Limits;
import io.stackgate.testing.BareRepository;
import io.stackgate.testing.Client;
import io.stackgate.testing.Documents;
import io.stackgate.testing.PackagedService;
import io.stackgate.testing.Platform;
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
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.assertj.core.api.SoftAssertions;

/**
 * Sends input just past each limit to a service with a small heap, and the worst input just inside it to one with a
 * large one. Each case has a project of its own, so what the earlier ones have left in the caches stays there.
 */
final class Extremes {
    private static final String SMALL_HEAP = "256m";
    private static final String LARGE_HEAP = "768m";
    static final String APPLY = "environments/dev/apply?sourceRevision=main";
    static final String CROWD = "crowd";
    private static final int MIB = 1 << 20;
    private static final int BODY = Limits.AUTHORED.bytes();
    private static final int PAYLOAD = Limits.PAYLOAD.bytes();
    private static final int IN_DOCUMENT = Limits.AUTHORED.values();
    private static final int STRING = Limits.AUTHORED.string();
    private static final int RESOURCES = 65_000;
    private static final int AT_ONCE = 24;
    private static final int ROUNDS = 3;
    private static final int PAYLOADS = 40;

    /** One character beyond Latin-1 makes Java hold all of a text in two bytes each. */
    private static final String WIDE = "€";

    private final Downloads downloads;

    private final List<Extreme> past = new ArrayList<>();
    private final List<Extreme> inside = new ArrayList<>();

    private Extremes(Downloads downloads) {
        this.downloads = downloads;
        pastTheLimits();
        past.addAll(downloads.cases());
        past.addAll(Pushes.cases());
        insideTheLimits();
    }

    static void run() {
        try (Downloads downloads = new Downloads()) {
            Extremes extremes = new Extremes(downloads);
            extremes.measure(SMALL_HEAP, extremes.past);
            extremes.measure(LARGE_HEAP, extremes.inside);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void pastTheLimits() {
        past.add(sent("body", 413, "16 MiB", () -> "#".repeat(BODY + 1)));
        past.add(sent("nesting", 413, "100 levels", () -> "a: " + "[".repeat(BODY - 3)));
        past.add(sent("nesting in JSON", 413, "100 levels", () -> "{\"a\":".repeat(BODY / 5)));
        past.add(sent("values of a document", 413, "100000 values", () -> "a: " + mappings(BODY / 5)));
        past.add(sent(
                "values of a request",
                413,
                "300000 values",
                () -> ("a: " + mappings(IN_DOCUMENT - 100) + "\n---\n").repeat(6)));
        past.add(sent("empty documents", 413, "300000 values", () -> "---\n".repeat(BODY / 4)));
        past.add(sent("documents", 413, "50000 documents", () -> "a: 1\n---\n".repeat(BODY / 9)));
        past.add(sent(
                "aliases",
                413,
                "Aliases expand",
                () -> "a: &a " + "x".repeat(MIB) + "\nb: [" + "*a,".repeat(MIB) + "]"));
        past.add(sent("key", 413, "key is longer", () -> "? " + "k".repeat(STRING - 10)));
        past.add(sent("string", 413, "9000000 characters", () -> "a: " + WIDE + "x".repeat(BODY - 10)));
        past.add(sent(
                "string in JSON",
                413,
                "9000000 characters",
                () -> "{\"a\": \"" + WIDE + "x".repeat(BODY - 20) + "\"}"));
        past.add(sent(
                "directives", 400, "directives", () -> each(MIB, i -> "%TAG !" + Integer.toString(i, 36) + "! b\n")));
        past.add(sent("text through parameters", 413, "grows past", () -> multiplied(10_000, "x".repeat(MIB))));
        past.add(sent(
                "values through parameters", 413, "grows past", () -> multiplied(10_000, mappings(IN_DOCUMENT - 100))));
        past.add(sent("documents that are written", 413, "would write", () -> stacks(80, 1, "x".repeat(MIB))));
        past.add(sent("Stacks and Units", 413, "Stacks and Units", () -> stacks(1000, 1000, "x")));
        past.add(new Extreme(
                "message",
                400,
                "message",
                Map::of,
                project ->
                        () -> project.post(APPLY + "&message=" + "x".repeat(10_001), Documents.plain("web", "blue"))));
        past.add(new Extreme(
                "request line",
                400,
                "",
                Map::of,
                project -> () -> project.post(APPLY + "&message=" + "x".repeat(129 << 10))));
        past.add(new Extreme(
                "parts",
                413,
                "too many parts",
                Map::of,
                project -> () -> project.with("Content-Type", "multipart/form-data; boundary=B")
                        .post(
                                APPLY,
                                "--B\r\nContent-Disposition: form-data; name=\"f\"; filename=\"a.yaml\"\r\n\r\na: 1\r\n"
                                                .repeat(1001)
                                        + "--B--\r\n")));
        past.add(new Extreme(
                "form",
                413,
                "2 MiB",
                Map::of,
                project -> () -> project.with("Content-Type", "application/x-www-form-urlencoded")
                        .post("environments/dev/converge", "unit=" + "x".repeat(2 * MIB))));
        past.add(named("named files", 413, "together larger", () -> files(2, i -> "#".repeat(BODY / 2 + 1))));
        past.add(named(
                "values of named files",
                413,
                "300000 values",
                () -> files(30, i -> "a: " + mappings(IN_DOCUMENT - 100))));
        past.add(rendered("payload", 413, "32 MiB", () -> files(2, i -> "#".repeat(PAYLOAD / 2 + 1))));
        past.add(rendered("file of manifests", 413, "16 MiB", () -> files(1, i -> "#".repeat(BODY + 1))));
        past.add(new Extreme(
                "payloads that are written",
                413,
                "would write",
                () -> files(PAYLOADS, i -> object(i, "x".repeat(2 * MIB))).entrySet().stream()
                        .collect(toMap(file -> file.getKey().replace(".yaml", "/a.yaml"), Map.Entry::getValue)),
                project -> () ->
                        project.post(APPLY, each(PAYLOADS, i -> Documents.plain("u" + i, "large/" + i) + "---\n"))));
        past.add(rendered(
                "values of a payload",
                413,
                "300000 values",
                () -> files(30, i -> object(i, mappings(Limits.VALUES / 3)))));
        past.add(rendered(
                "nesting in a payload", 413, "200 levels", () -> files(1, i -> "a: " + "[".repeat(BODY - 3))));
        past.add(certified("components", 413, "32 MiB", () -> files(2, i -> "#".repeat(PAYLOAD / 2 + 1))));
        past.add(certified(
                "values of components",
                413,
                "300000 values",
                () -> files(30, i -> object(i, mappings(Limits.VALUES / 3)))));
    }

    private void insideTheLimits() {
        inside.add(sent("body of strings", 200, "committed", () -> variables("web", strings())));
        inside.add(gated("body of strings, for review", () -> variables("web", strings())));
        inside.add(gated(
                "values, for review", () -> each(3, i -> variables("u" + i, mappings(IN_DOCUMENT - 100)) + "---\n")));
        inside.add(sent("body of escapes", 413, "grows past", () -> variables("web", WIDE.repeat(BODY / 3 - 1000))));
        inside.add(sent(
                "body of repeated keys",
                400,
                "stands twice",
                () -> ("a: 1\n".repeat(IN_DOCUMENT - 1) + "---\n").repeat(2)));
        inside.add(sent(
                "values below long keys",
                200,
                "committed",
                () -> variables(
                        "web",
                        ("{" + "k".repeat(1000) + ": ").repeat(90) + mappings(IN_DOCUMENT / 2) + "}".repeat(90))));
        inside.add(sent(
                "unknown fields",
                422,
                "more under errors",
                () -> Documents.core("Stack", "s", "{" + each(IN_DOCUMENT - 100, i -> "f" + i + ": 1,") + "}")));
        inside.add(sent(
                "values",
                200,
                "committed",
                () -> each(3, i -> variables("u" + i, mappings(IN_DOCUMENT - 100)) + "---\n")));
        inside.add(sent(
                "values, the last one wrong",
                422,
                "wrong",
                () -> each(
                        3, i -> variables("u" + i, mappings(IN_DOCUMENT - 100)) + (i == 2 ? "wrong: 1\n" : "---\n"))));
        inside.add(sent(
                "values that are long numbers",
                200,
                "committed",
                () -> variables("web", "[" + "1.2345678901234567e-300,".repeat(IN_DOCUMENT - 100) + "]")));
        inside.add(
                sent("documents, all wrong", 422, "more under errors", () -> "a: 1\n---\n".repeat(Limits.DOCUMENTS)));
        inside.add(sent(
                "Units",
                200,
                "committed",
                () -> each(Limits.VALUES / 15, i -> Documents.terraform("u" + i, "{}") + "---\n")));
        inside.add(sent("Stacks", 200, "committed", () -> stacks(RESOURCES / 2, 1, "x")));
        inside.add(sent("nesting", 200, "committed", () -> variables("web", "[".repeat(96) + "]".repeat(96))));
        inside.add(sent(
                "aliases",
                200,
                "committed",
                () -> variables("web", "[&a " + "x".repeat(MIB - 8) + ",*a".repeat(8) + "]")));
        inside.add(sent("text through parameters", 200, "committed", () -> multiplied(22, "x".repeat(MIB))));
        inside.add(sent("values through parameters", 200, "committed", () -> multiplied(23, mappings(10_000))));
        inside.add(rendered("payload of strings", 200, "committed", () -> files(2, i -> object(i, strings()))));
        inside.add(rendered(
                "values of a payload",
                200,
                "committed",
                () -> files(1, i -> object(i, mappings(Limits.VALUES - 100)))));
        inside.add(certified("components of strings", 200, "objectCount", () -> files(2, i -> object(i, strings()))));
        inside.add(certified(
                "values of components",
                200,
                "objectCount",
                () -> files(1, i -> object(i, mappings(Limits.VALUES - 100)))));
    }

    private void measure(String heap, List<Extreme> cases) throws IOException {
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
            boolean refusals = cases.equals(past);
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

    private static Extreme sent(String name, int status, String words, Supplier<String> text) {
        return sent(name, APPLY, status, words, text);
    }

    private static Extreme gated(String name, Supplier<String> text) {
        return sent(name, APPLY.replace("dev", "prod"), 202, "proposed", text);
    }

    private static Extreme sent(String name, String route, int status, String words, Supplier<String> text) {
        return new Extreme(name, status, words, Map::of, project -> {
            byte[] body = text.get().getBytes(UTF_8);
            return () -> project.send("POST", route, body);
        });
    }

    private static Extreme named(String name, int status, String words, Supplier<Map<String, String>> files) {
        return new Extreme(name, status, words, files, project -> () -> project.post(APPLY + "&file=large"));
    }

    private static Extreme rendered(String name, int status, String words, Supplier<Map<String, String>> files) {
        return new Extreme(
                name, status, words, files, project -> () -> project.post(APPLY, Documents.plain("web", "large")));
    }

    private static Extreme certified(String name, int status, String words, Supplier<Map<String, String>> files) {
        return new Extreme(
                name,
                status,
                words,
                files,
                project -> () -> project.post(
                        "compositions/certify", Platform.manifest("components: [{name: app, render: large}]")));
    }

    /** A list of about that many values, in mappings of one key: those take the most memory for their text. */
    private static String mappings(int values) {
        return "[" + "{a: {b: {c: {d: {}}}}},".repeat(values / 5) + "]";
    }

    /** The longest string, and another that fills the file. */
    private static String strings() {
        return "[" + WIDE + "x".repeat(STRING - 1000) + ", " + WIDE + "y".repeat(BODY - STRING - 10_000) + "]";
    }

    private static String variables(String name, String value) {
        return Documents.terraform(name, "{v: " + value + "}");
    }

    /** A template that uses its parameter that many times, and a Stack that gives it the value. */
    private static String multiplied(int times, String value) {
        String uses = "{v: [" + "{fromParameter: {name: p}},".repeat(times) + "]}";
        return Documents.template(
                        "t",
                        "[{name: p, type: array}]",
                        "web: " + Documents.unitTemplate("Terraform", Documents.terraformSpec(uses)))
                + "---\n" + Documents.core("Stack", "s", "{template: t, parameters: {p: [" + value + "]}}");
    }

    /** A template whose Units all hold the value, and Stacks of it. */
    private static String stacks(int count, int units, String value) {
        String unit = Documents.unitTemplate("Terraform", Documents.terraformSpec("{v: " + value + "}"));
        return Documents.template(
                        "t",
                        "[]",
                        IntStream.range(0, units)
                                .mapToObj(i -> "u" + i + ": " + unit)
                                .toArray(String[]::new))
                + each(count, i -> "---\n" + Documents.core("Stack", "s" + i, "{template: t}"));
    }

    private static String object(int index, String value) {
        return Documents.configMap("c" + index) + "data:\n  v: " + value + "\n";
    }

    private static String each(int count, IntFunction<String> text) {
        return IntStream.range(0, count).mapToObj(text).collect(joining());
    }

    private static Map<String, String> files(int count, IntFunction<String> text) {
        return IntStream.range(0, count).boxed().collect(toMap(i -> "large/" + i + ".yaml", text::apply));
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
