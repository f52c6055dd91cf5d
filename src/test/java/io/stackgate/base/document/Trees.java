package io.stackgate.base.document;

import static java.util.stream.Collectors.joining;

import io.stackgate.base.binding.Nodes;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.BooleanNode;
import tools.jackson.databind.node.DoubleNode;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.ObjectNode;

/** Random documents, with the strings and numbers that writers and readers get wrong. */
public final class Trees {
    private static final List<String> PIECES = List.of(
            "yes",
            "No",
            "y",
            "~",
            "null",
            "0755",
            "0o17",
            "1.10",
            "1e5",
            "12:30",
            "2026-01-02",
            "<<",
            "=",
            "-",
            "- ",
            "? ",
            ": ",
            ":",
            " #",
            "#",
            "---",
            "...",
            "'",
            "\"",
            "\\",
            "*",
            "&",
            "!",
            "|",
            ">",
            "%",
            "@",
            "[",
            "{",
            ",",
            " ",
            " ",
            " ",
            "  ",
            "\n",
            "\n\n",
            "\t",
            "\r",
            "\0",
            "\u0085",
            "\u00A0",
            "\u2028",
            "\uFEFF",
            "é",
            "世界",
            "🚀",
            "word",
            "word ",
            "a-rather-long-word-without-any-blank-in-it");

    private Trees() {}

    public static List<JsonNode> sample(int count) {
        Random random = new Random(20_260_101);
        return Stream.<JsonNode>generate(() -> mapping(random, 0)).limit(count).toList();
    }

    public static ObjectNode mapping(Random random, int depth) {
        ObjectNode mapping = Nodes.object();
        for (int i = random.nextInt(4) + (depth == 0 ? 1 : 0); i > 0; i--) {
            mapping.set(random.nextInt(3) == 0 ? text(random) : "key" + i, value(random, depth + 1));
        }
        return mapping;
    }

    private static JsonNode value(Random random, int depth) {
        return switch (random.nextInt(depth > 3 ? 7 : 10)) {
            case 0 -> Nodes.integer(new BigInteger(random.nextInt(80), random).subtract(BigInteger.TEN));
            case 1 ->
                DoubleNode.valueOf(
                        random.nextBoolean()
                                ? random.nextInt(1000) / 8.0
                                : random.nextGaussian() * Math.pow(10, random.nextInt(60) - 30));
            case 2 -> random.nextBoolean() ? NullNode.getInstance() : BooleanNode.valueOf(random.nextBoolean());
            case 7, 8 -> mapping(random, depth);
            case 9 ->
                Nodes.array()
                        .addAll(Stream.generate(() -> value(random, depth + 1))
                                .limit(random.nextInt(4))
                                .toList());
            default -> Nodes.string(text(random));
        };
    }

    /** Half of the long ones draw on a few pieces only, or nearly all would need double quotes. */
    private static String text(Random random) {
        List<String> pieces =
                random.nextBoolean() ? PIECES : List.of("word ", "word", PIECES.get(random.nextInt(PIECES.size())));
        return Stream.generate(() -> pieces.get(random.nextInt(pieces.size())))
                .limit(random.nextInt(random.nextBoolean() ? 3 : 60))
                .collect(joining());
    }
}
