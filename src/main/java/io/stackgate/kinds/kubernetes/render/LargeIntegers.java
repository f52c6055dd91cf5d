package io.stackgate.kinds.kubernetes.render;

import io.stackgate.base.binding.Nodes;
import java.math.BigInteger;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Helm reads each number of a values file as a float, and prints one from a million up as 1e+06. What {@code --set} gives stays an integer. */
final class LargeIntegers {
    /** The longest integer that a float holds exactly. */
    static final int EXACT_BITS = 53;

    private static final BigInteger SMALLEST = BigInteger.valueOf(1_000_000);
    private static final Pattern SETTABLE = Pattern.compile("[ -~]+");

    private LargeIntegers() {}

    /** As Helm merges values: mappings key by key, and all else by replacing it. */
    static ObjectNode merge(ObjectNode below, JsonNode above) {
        ObjectNode merged = Nodes.object().setAll(below);
        above.forEachEntry((key, value) -> merged.set(
                key, value.isObject() && merged.get(key) instanceof ObjectNode inner ? merge(inner, value) : value));
        return merged;
    }

    /**
     * The part of the values that holds large integers. A list is whole, since {@code --set} would leave out its other items.
     *
     * @param bits how long they may be
     */
    static ObjectNode in(JsonNode values, int bits) {
        ObjectNode part = Nodes.object();
        values.forEachEntry((key, value) -> {
            if (holdsOne(value, bits)) {
                part.set(key, value.isObject() ? in(value, bits) : value);
            }
        });
        return part;
    }

    private static boolean holdsOne(JsonNode node, int bits) {
        return node.isIntegralNumber()
                ? isLarge(node) && node.bigIntegerValue().bitLength() <= bits
                : node.valueStream().anyMatch(member -> holdsOne(member, bits));
    }

    private static boolean isLarge(JsonNode integer) {
        return integer.bigIntegerValue().abs().compareTo(SMALLEST) >= 0;
    }

    static Stream<String> options(String path, JsonNode node) {
        if (node.isIntegralNumber()) {
            return isLarge(node) ? Stream.of("--set=" + path + "=" + node.asString()) : Stream.empty();
        } else if (node.isArray()) {
            return IntStream.range(0, node.size()).boxed().flatMap(i -> options(path + "[" + i + "]", node.get(i)));
        }
        return node.propertyStream()
                .filter(field -> SETTABLE.matcher(field.getKey()).matches())
                .flatMap(field -> options(
                        (path.isEmpty() ? "" : path + ".") + field.getKey().replaceAll("\\W", "\\\\$0"),
                        field.getValue()));
    }
}
