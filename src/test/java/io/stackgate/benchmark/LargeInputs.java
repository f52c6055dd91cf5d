package io.stackgate.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import io.stackgate.base.document.Limits;
import io.stackgate.testing.Documents;
import io.stackgate.testing.Platform;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Documents, payloads and requests that are just past each limit, and the worst that are just inside. */
final class LargeInputs {
    static final String APPLY = "environments/dev/apply?sourceRevision=main";
    private static final int MIB = 1 << 20;
    private static final int BODY = Limits.AUTHORED.bytes();
    private static final int PAYLOAD = Limits.PAYLOAD.bytes();
    static final int IN_DOCUMENT = Limits.AUTHORED.values();
    private static final int STRING = Limits.AUTHORED.string();
    private static final int RESOURCES = 45_000;
    private static final int PAYLOADS = 49;

    /** One character beyond Latin-1 makes Java hold all of a text in two bytes each. */
    private static final String WIDE = "€";

    final List<Extreme> past = new ArrayList<>();
    final List<Extreme> inside = new ArrayList<>();

    LargeInputs() {
        pastTheLimits();
        insideTheLimits();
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
        past.add(sent("text that Stacks repeat", 413, "would write", () -> stacks(5000, 1, "x".repeat(MIB))));
        past.add(sent(
                "values that Stacks repeat", 413, "would write", () -> stacks(5000, 1, mappings(IN_DOCUMENT / 2))));
        past.add(sent(
                "numbers that Stacks repeat",
                413,
                "would write",
                () -> stacks(100, 1, "[" + ("9".repeat(999) + ",").repeat(1000) + "]")));
        past.add(sent("small Stacks that are written", 413, "would write", () -> stacks(11_000, 3, "x".repeat(1400))));
        past.add(sent(
                "values that Units repeat", 413, "grows past", () -> multiplied(1000, 1, mappings(IN_DOCUMENT - 100))));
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
        inside.add(sent("Stacks with large specs", 200, "committed", () -> stacks(RESOURCES / 4, 3, "x".repeat(1200))));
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
    static String mappings(int values) {
        return "[" + "{a: {b: {c: {d: {}}}}},".repeat(values / 5) + "]";
    }

    /** The longest string, and another that fills the file. */
    static String strings() {
        return "[" + WIDE + "x".repeat(STRING - 1000) + ", " + WIDE + "y".repeat(BODY - STRING - 10_000) + "]";
    }

    static String variables(String name, String value) {
        return Documents.terraform(name, "{v: " + value + "}");
    }

    private static String multiplied(int times, String value) {
        return multiplied(1, times, value);
    }

    /** A template whose Units each use its parameter that many times, and a Stack that gives it the value. */
    private static String multiplied(int units, int times, String value) {
        return template("[{name: p, type: array}]", units, "[" + "{fromParameter: {name: p}},".repeat(times) + "]")
                + "---\n" + Documents.core("Stack", "s", "{template: t, parameters: {p: [" + value + "]}}");
    }

    /** A template whose Units all hold the value, and Stacks of it. */
    private static String stacks(int count, int units, String value) {
        return template("[]", units, value)
                + each(count, i -> "---\n" + Documents.core("Stack", "s" + i, "{template: t}"));
    }

    private static String template(String parameters, int units, String value) {
        String unit = Documents.unitTemplate("Terraform", Documents.terraformSpec("{v: " + value + "}"));
        return Documents.template(
                "t",
                parameters,
                IntStream.range(0, units).mapToObj(i -> "u" + i + ": " + unit).toArray(String[]::new));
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
}
