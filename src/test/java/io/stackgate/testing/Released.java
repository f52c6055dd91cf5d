package io.stackgate.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.base.binding.Nodes;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The samples of what released versions have written, which every later one must go on reading and writing. */
public final class Released {
    public static final Path FOLDER = Path.of("src/test/resources/released").toAbsolutePath();

    private Released() {}

    public static JsonNode json(String file) {
        return JsonMapper.shared().readTree(FOLDER.resolve(file));
    }

    /** Every scalar by its pointer. Fields may be added to a format, so a sample's need only be among today's. */
    public static Map<String, JsonNode> scalars(JsonNode tree) {
        Map<String, JsonNode> found = new TreeMap<>();
        collect("", tree, found);
        return found;
    }

    /** Checks that a document has each field of a sample, with a value of the same type. */
    public static void assertFormOf(String sample, JsonNode document) {
        scalars(json(sample))
                .forEach((pointer, value) -> assertThat(document.at(pointer).getNodeType())
                        .as(pointer)
                        .isEqualTo(value.getNodeType()));
    }

    private static void collect(String pointer, JsonNode node, Map<String, JsonNode> found) {
        if (node.isValueNode()) {
            found.put(pointer, node);
        } else if (node.isArray()) {
            IntStream.range(0, node.size()).forEach(i -> collect(pointer + "/" + i, node.get(i), found));
        } else {
            node.forEachEntry((name, value) -> collect(Nodes.pointer(pointer, name), value, found));
        }
    }
}
