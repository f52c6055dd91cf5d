package io.stackgate.kinds.kubernetes.render;

import static java.util.stream.Collectors.toSet;

import io.stackgate.base.binding.Nodes;
import java.math.BigInteger;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Helm reads each number of a values file as a float, and prints one from a million up as 1e+06. What {@code --set} gives stays an
 * integer. Only those that came out wrong are given so, since a chart may rely on a float, as with printf "%.0f".
 */
final class LargeIntegers {
    private static final Pattern EXPONENT = Pattern.compile("\\b\\d(?:\\.\\d+)?e\\+\\d\\d\\b");
    private static final Pattern LONG_NUMBER = Pattern.compile("\\b\\d{16,30}\\b");
    private static final Pattern SETTABLE = Pattern.compile("[ -~]+");

    private LargeIntegers() {}

    static Optional<String> firstExponent(String printed) {
        return EXPONENT.matcher(printed).results().map(MatchResult::group).findFirst();
    }

    /** Whether an integer stands in the text with an exponent. */
    static Predicate<BigInteger> asFloatIn(String printed) {
        Set<Double> floats = EXPONENT.matcher(printed)
                .results()
                .map(found -> Double.valueOf(found.group()))
                .collect(toSet());
        return integer -> floats.contains(integer.abs().doubleValue());
    }

    /** Whether an integer stands in the text with its last digits rounded, which happens above 2^53. */
    static Predicate<BigInteger> roundedIn(String printed) {
        Set<BigInteger> numbers = LONG_NUMBER
                .matcher(printed)
                .results()
                .map(found -> new BigInteger(found.group()))
                .collect(toSet());
        return integer -> numbers.stream()
                .anyMatch(number -> !number.equals(integer.abs())
                        && number.doubleValue() == integer.abs().doubleValue());
    }

    /** The part of the values that holds such integers. A list is whole, since {@code --set} would leave out its other items. */
    static ObjectNode in(JsonNode values, Predicate<BigInteger> wanted) {
        ObjectNode part = Nodes.object();
        values.forEachEntry((key, value) -> {
            if (options("", value, wanted).findAny().isPresent()) {
                part.set(key, value.isObject() ? in(value, wanted) : value);
            }
        });
        return part;
    }

    static Stream<String> options(String path, JsonNode node, Predicate<BigInteger> wanted) {
        if (node.isIntegralNumber()) {
            return wanted.test(node.bigIntegerValue())
                    ? Stream.of("--set=" + path + "=" + node.asString())
                    : Stream.empty();
        } else if (node.isArray()) {
            return IntStream.range(0, node.size())
                    .boxed()
                    .flatMap(i -> options(path + "[" + i + "]", node.get(i), wanted));
        }
        return node.propertyStream()
                .filter(field -> SETTABLE.matcher(field.getKey()).matches())
                .flatMap(field -> options(
                        (path.isEmpty() ? "" : path + ".") + field.getKey().replaceAll("\\W", "\\\\$0"),
                        field.getValue(),
                        wanted));
    }
}
