package io.stackgate.base.document;

import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.base.binding.Nodes;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.DoubleNode;

class WritingTest {

    @Test
    void aLargeTreesDigestIsThatOfItsWholeText() {
        ArrayNode tree = Nodes.array();
        IntStream.range(0, 30_000).forEach(i -> tree.addObject().put("name", "wert-ä-" + i));

        assertThat(Digest.of(tree)).isEqualTo(Digest.of(JsonWriter.canonical(tree)));
    }

    @ParameterizedTest
    @CsvSource({
        "1e-7,1e-07",
        "100,100.0",
        "1.5e300,1.5e+300",
        "1e16,1e+16",
        "1e15,1000000000000000.0",
        "0.0001,0.0001",
        "2e23,2e+23",
        "4.9e-324,5e-324",
        "-0.0,-0.0"
    })
    void floatsArePrintedAsPythonPrintsThem(double value, String printed) {
        assertThat(JsonWriter.canonical(DoubleNode.valueOf(value))).isEqualTo(printed);
    }

    @Test
    void canonicalJsonSortsByCodePointAndEscapesAllButAscii() {
        assertThat(JsonWriter.canonical(
                        Nodes.object().put("🚀", 1).put("\uFFFD", 2).put("a", "é\n\u007F")))
                .isEqualTo("{\"a\":\"\\u00e9\\n\\u007f\",\"\\ufffd\":2,\"\\ud83d\\ude80\":1}");
    }

    @ParameterizedTest
    @CsvSource({"ab,'\"'", "abc,?"})
    void aKeyStandsOnItsValuesLineOnlyWhileAParserFindsItThere(String end, char first) {
        JsonNode tree = Nodes.object().put("🚀".repeat(102) + end, 1);
        String written = YamlWriter.write(tree);

        assertThat(written.charAt(0)).isEqualTo(first);
        assertThat(SourceFile.of("a.yaml", written).document(Limits.STORED).tree())
                .isEqualTo(tree);
    }

    @Test
    void bothFormsHaveTheBytesThatPythonWrites() throws IOException {
        List<JsonNode> trees = Trees.sample(3000);
        Path folder = Scratch.folder("pyyaml");
        Files.writeString(
                folder.resolve("trees.json"),
                JsonMapper.builder()
                        .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
                        .build()
                        .writeValueAsString(trees));
        String script = """
                import json, yaml
                trees = json.load(open("trees.json"))
                print(json.dumps([[yaml.safe_dump(t, sort_keys=False), json.dumps(t, indent=2, sort_keys=True) + "\\n"] for t in trees]))
                """;
        JsonNode theirs = JsonMapper.shared()
                .readTree(Programs.run(folder, "python3-yaml", "-c", script)
                        .succeeded()
                        .output());
        for (int i = 0; i < trees.size(); i++) {
            assertThat(YamlWriter.write(trees.get(i)))
                    .isEqualTo(theirs.get(i).get(0).stringValue());
            assertThat(JsonWriter.indented(trees.get(i)))
                    .isEqualTo(theirs.get(i).get(1).stringValue());
        }
    }
}
