package io.stackgate.base.document;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Problem;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class ReadingTest {
    private static final String CLEAN =
            "kind: Stack\nspec:\n  greeting: grüß 🚀\n  lines: |\n    one\n    ---\n    two\n";

    static Stream<Arguments> savedByEditors() {
        return Stream.of(
                arguments("byte-order mark", ("\uFEFF" + CLEAN).getBytes(UTF_8)),
                arguments("CRLF", CLEAN.replace("\n", "\r\n").getBytes(UTF_8)),
                arguments("CR", CLEAN.replace("\n", "\r").getBytes(UTF_8)),
                arguments("UTF-16 LE", ("\uFEFF" + CLEAN).getBytes(StandardCharsets.UTF_16LE)),
                arguments("UTF-16 BE", CLEAN.getBytes(StandardCharsets.UTF_16)),
                arguments("separators and comments", ("# a\n---\n" + CLEAN + "---\n# b\n---").getBytes(UTF_8)),
                arguments("end marker", ("%YAML 1.1\n---\n" + CLEAN + "...\n").getBytes(UTF_8)),
                arguments(
                        "JSON with tabs",
                        "{\n\t\"kind\": \"Stack\",\n\t\"spec\": {\"greeting\": \"gr\\u00fcß \\ud83d\\ude80\", \"lines\": \"one\\n---\\ntwo\\n\"}}"
                                .getBytes(UTF_8)),
                arguments(
                        "flow style",
                        "{kind: Stack, spec: {greeting: grüß 🚀, lines: \"one\\n---\\ntwo\\n\"}}".getBytes(UTF_8)));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource
    void savedByEditors(String how, byte[] bytes) {
        Document document = new SourceFile("a.yaml", bytes).document(Limits.AUTHORED);
        assertThat(document.tree()).isEqualTo(read(CLEAN));
        assertThat(document.tree().at("/spec/lines").stringValue()).isEqualTo("one\n---\ntwo\n");
        assertThat(document.digest()).isEqualTo(Digest.of(bytes));
    }

    @Test
    void filesJoinedWithTheirMarksAreOneStream() {
        List<Document> documents = SourceFile.of("a.yaml", "\uFEFFa: 1\n---\n\uFEFFb: 2\nc: 3\n\uFEFF---\nd: 4\n")
                .documents(Limits.AUTHORED);
        assertThat(documents)
                .map(document -> document.tree().toString())
                .containsExactly("{\"a\":1}", "{\"b\":2,\"c\":3}", "{\"d\":4}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            no                   | false
            On                   | true
            y                    | "y"
            ~                    | null
            0755                 | 493
            0x10                 | 16
            0b11                 | 3
            -1_000               | -1000
            0o17                 | "0o17"
            089                  | "089"
            1.10                 | 1.1
            1e3                  | "1e3"
            1.0e+3               | 1000.0
            25921e05             | "25921e05"
            12:30                | "12:30"
            2026-01-02           | "2026-01-02"
            'yes'                | "yes"
            !!str 12             | "12"
            99999999999999999999 | 99999999999999999999
            {on: 1, 2: 3, ~: 4}  | {"on":1,"2":3,"~":4}
            """)
    void scalarsAreYaml11(String written, String json) {
        assertThat(read("value: " + written).get("value")).hasToString(json);
    }

    @Test
    void ownKeysWinOverMergedOnesAndEarlierMergesOverLater() {
        JsonNode tree = read("a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {<<: [*a, *b], x: 3}\nd: *a\n");
        assertThat(JsonWriter.canonical(tree.get("c"))).isEqualTo("{\"x\":3,\"y\":1,\"z\":2}");
        assertThat(tree.get("d")).isEqualTo(tree.get("a"));
    }

    @Test
    void aDocumentRunsFromItsFirstNodeToTheNextOnes() {
        String first = "# é🚀\n---\na: 1\n---\n# note\n";
        assertThat(SourceFile.of("s", first + "b: 2\n").documents(Limits.AUTHORED))
                .map(Document::digest)
                .containsExactly(Digest.of(first), Digest.of("b: 2\n"));
    }

    @Test
    void aJsonListCountsAsItsMembers() {
        assertThat(SourceFile.of("s", "[{\"a\": 1e2}, {\"b\": []}] {\"c\": 3}").documents(Limits.AUTHORED))
                .map(document -> document.tree().toString())
                .containsExactly("{\"a\":100.0}", "{\"b\":[]}", "{\"c\":3}");
    }

    static Stream<Arguments> refusals() {
        return Stream.of(
                arguments("a: 1\nb: 2\na: 3\n", 3, "stands twice"),
                arguments("{\"a\": 1,\n \"a\": 2}", 2, "stands twice"),
                arguments("a:\n\tb: 1\n", 2, "tab"),
                arguments("a:\u00a01\nb: 2\n", 1, "no-break space"),
                arguments("a: 1\nb:\u00a02\nc: 3\n", 2, "no-break space"),
                arguments("a: 1\ntoken \"s3cr3t-token\"\nb: 2\n", 2, "not valid YAML"),
                arguments("a: 1\nb: \"s3cr3t-token\n", 2, "not valid YAML"),
                arguments("a: *s3cr3t-token\n", 1, "anchor"),
                arguments("a: !s3cr3t-token x\n", 1, "tags"),
                arguments("a: &a [*a]\n", 1, "anchor"),
                arguments("a: {{ .Values.x }}\n", 1, "template"),
                arguments("a: 1\nb: .inf\n", 2, "finite"),
                arguments("a: 1\nb: \u0001\n", 2, "U+0001"),
                arguments("{\"a\":\n s3cr3t-token \"b\"", 2, "not valid JSON"));
    }

    @ParameterizedTest
    @MethodSource
    void refusals(String text, int line, String words) {
        Problem problem = catchThrowableOfType(Problem.class, () -> read(text));
        assertThat(problem.faults().get(0)).returns("a.yaml", Fault::file).returns(line, Fault::line);
        assertThat(problem.detail()).contains(words).doesNotContain("s3cr3t");
    }

    @Test
    void textInAnotherEncodingIsRefusedAtItsLine() {
        assertThatThrownBy(
                        () -> new SourceFile("a.yaml", "a: 1\nb: grüß".getBytes(ISO_8859_1)).documents(Limits.AUTHORED))
                .hasMessageContaining("a.yaml:2")
                .hasMessageContaining("Save the file as UTF-8");
    }

    static Stream<Arguments> limits() {
        String bomb = "a0: &a0 [x, x]\n"
                + IntStream.range(1, 60)
                        .mapToObj(i -> "a%d: &a%1$d [*a%2$d, *a%2$d]\n".formatted(i, i - 1))
                        .collect(joining());
        return Stream.of(
                arguments("Aliases expand", bomb),
                arguments("nest more deeply", "a: " + "[".repeat(100_000)),
                arguments("nest more deeply", "{\"a\":".repeat(100_000)),
                arguments("documents", "a: 1\n---\n".repeat(Limits.DOCUMENTS + 1)),
                arguments("values", "{\"a\": [" + "1,".repeat(Limits.VALUES) + "1]}"),
                arguments("key is longer", "? " + "k".repeat(Limits.KEY_LENGTH + 1)),
                arguments("16 MiB", "#".repeat(Limits.AUTHORED.bytes() + 1)));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource
    void limits(String words, String text) {
        Problem problem = catchThrowableOfType(Problem.class, () -> read(text));
        assertThat(problem.code()).isEqualTo(ErrorCode.TOO_LARGE);
        assertThat(problem.detail()).contains(words);
    }

    @Test
    void oneLineMayHoldMegabytes() {
        String blob = "QUJD".repeat(2 << 20);
        assertThat(read("data: " + blob + "\n").get("data").stringValue()).hasSameSizeAs(blob);
    }

    private static JsonNode read(String text) {
        return SourceFile.of("a.yaml", text).document(Limits.AUTHORED).tree();
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16LE", "UTF-16BE", "X-UTF-32LE-BOM"})
    void anEncodingThatKubectlCannotReadEitherIsRefusedWithTheCure(String encoding) {
        SourceFile file = new SourceFile("a.yaml", "kind: Stack\n".getBytes(Charset.forName(encoding)));

        assertThatThrownBy(() -> file.documents(Limits.AUTHORED)).hasMessageContaining("Save the file as UTF-8");
    }
}
