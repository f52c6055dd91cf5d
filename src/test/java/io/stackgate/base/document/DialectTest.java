package io.stackgate.base.document;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.base.binding.Nodes;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Scratch;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Objects that are read and written again mean the same to kubectl as before. */
class DialectTest {
    private static final List<String> SCALARS = List.of(
            ("y Y n N yes No oN off true TRUE nUll 0o644 0O17 -0o7 0o6_44 0o8 0644 089 0_8 0x1F 0X1f 0x_1 0b11 0B11 -0b11 0b2"
                            + " 1e+06 1e6 1E-3 1_0e3 1.5e3 1.10 1. -.5 +.5 .5 .5_0 .5e1 1_000 1__0 _1 +1 -0 1e999 1.0e+999 0x 1e e1 1.2.3"
                            + " 9223372036854775807 123456789012345678901234567890 0x1FFFFFFFFFFFFFFFFF 12:30 2026-01-02 2026-01-02T03:04:05Z = 0x1p4")
                    .split(" ", -1));

    @Test
    void valuesMeanTheSameQuotedOrNot() {
        assertMeansTheSame(SCALARS.stream()
                .map("  - bare: %1$s\n    quoted: '%1$s'\n"::formatted)
                .collect(joining()));
    }

    @Test
    void soDoKeys() {
        assertMeansTheSame(SCALARS.stream()
                .filter(key -> key.length() < 20)
                .map("  - bare: {%1$s: a}\n    quoted: {'%1$s': a}\n"::formatted)
                .collect(joining()));
    }

    @Test
    void soDoesAnyText() {
        assertMeansTheSame("  "
                + JsonWriter.canonical(Nodes.strings(Trees.sample(60).stream()
                        .flatMap(Nodes::texts)
                        .map(text -> text.replace("🚀", ""))
                        .toList()))
                + "\n");
    }

    @Test
    void anIntegerBeyond64BitsIsAFloatHoweverItIsWritten() {
        assertThat(List.of("a: %s", "a: !!int %s", "{\"a\": %s}"))
                .allSatisfy(form -> assertThat(SourceFile.of("a.yaml", form.formatted("23145678901234567890"))
                                .documents(Limits.PAYLOAD, Dialect.KUBECTL)
                                .get(0)
                                .tree())
                        .isEqualTo(Nodes.object().put("a", 2.314567890123457e19)));
    }

    @Test
    void otherDocumentsKeepTheStandardReading() {
        assertThat(SourceFile.of("a.yaml", "on: [y, 0o644, 1e+06]")
                        .document(Limits.AUTHORED)
                        .tree())
                .hasToString("{\"on\":[\"y\",\"0o644\",\"1e+06\"]}");
    }

    private static void assertMeansTheSame(String list) {
        String original = "apiVersion: toys.test/v1\nkind: Kite\nmetadata: {name: red}\nspec:\n" + list;
        JsonNode read = SourceFile.of("kite.yaml", original)
                .documents(Limits.PAYLOAD, Dialect.KUBECTL)
                .get(0)
                .tree();

        assertThat(toKubectl(YamlWriter.write(read, Dialect.KUBECTL)))
                .isNotEmpty()
                .containsExactlyElementsOf(toKubectl(original));
    }

    private static List<JsonNode> toKubectl(String text) {
        Path file = Scratch.file("kite.yaml", text);
        String json = Programs.run(
                        file.getParent(),
                        "kubectl",
                        "patch",
                        "--local",
                        "--type=merge",
                        "--patch={}",
                        "--output=json",
                        "--filename=" + file)
                .succeeded()
                .output();
        return JsonMapper.shared().readTree(json).get("spec").valueStream().toList();
    }
}
