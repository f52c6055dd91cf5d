package io.stackgate.base.document;

import io.stackgate.base.binding.Nodes;
import java.math.BigInteger;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.BooleanNode;
import tools.jackson.databind.node.DoubleNode;
import tools.jackson.databind.node.NullNode;

/** What unquoted YAML 1.1 text means. */
final class PlainScalars {
    private static final Set<String> NULL = Set.of("", "~", "null", "Null", "NULL");
    private static final Set<String> TRUE = Set.of("true", "True", "TRUE", "yes", "Yes", "YES", "on", "On", "ON");
    private static final Set<String> FALSE = Set.of("false", "False", "FALSE", "no", "No", "NO", "off", "Off", "OFF");
    private static final Pattern INTEGER = Pattern.compile("[-+]?(?:0b[01_]+|0x[0-9a-fA-F_]+|0[0-7_]*|[1-9][0-9_]*)");
    private static final Pattern FLOAT =
            Pattern.compile("(?:[-+]?[0-9][0-9_]*\\.[0-9_]*|\\.[0-9][0-9_]*)(?:[eE][-+][0-9]+)?");
    private static final Pattern NOT_FINITE = Pattern.compile("[-+]?\\.(?:inf|Inf|INF)|\\.(?:nan|NaN|NAN)");
    private static final Pattern BASE_60 =
            Pattern.compile("[-+]?(?:[1-9][0-9_]*(?::[0-5]?[0-9])++|[0-9][0-9_]*(?::[0-5]?[0-9])++\\.[0-9_]*)");
    private static final Pattern DATE = Pattern.compile("[0-9]{4}-[0-9]{2}-[0-9]{2}"
            + "|[0-9]{4}-[0-9]{1,2}-[0-9]{1,2}(?:[Tt]|[ \\t]+)[0-9]{1,2}:[0-9]{2}:[0-9]{2}(?:\\.[0-9]*)?"
            + "(?:[ \\t]*(?:Z|[-+][0-9]{1,2}(?::[0-9]{2})?))?");

    private PlainScalars() {}

    /** Dates and base-60 numbers such as {@code 12:30} stay text, as they do for Helm and kubectl. */
    static JsonNode resolve(String text) {
        if (NULL.contains(text)) {
            return NullNode.getInstance();
        } else if (TRUE.contains(text) || FALSE.contains(text)) {
            return BooleanNode.valueOf(TRUE.contains(text));
        } else if (!startsLikeNumber(text) || isTooLongForANumber(text)) {
            return Nodes.string(text);
        } else if (INTEGER.matcher(text).matches()) {
            return integer(text);
        } else if (FLOAT.matcher(text).matches()) {
            return DoubleNode.valueOf(Double.parseDouble(text.replace("_", "")));
        } else if (NOT_FINITE.matcher(text).matches()) {
            double infinity = text.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
            return DoubleNode.valueOf(text.equalsIgnoreCase(".nan") ? Double.NaN : infinity);
        }
        return Nodes.string(text);
    }

    /** Whether a strict YAML 1.1 reader would take this text for something else if it stood without quotes. */
    static boolean needsQuotes(String text) {
        if (NULL.contains(text)
                || TRUE.contains(text)
                || FALSE.contains(text)
                || text.equals("<<")
                || text.equals("=")) {
            return true;
        }
        return startsLikeNumber(text)
                && Stream.of(INTEGER, FLOAT, NOT_FINITE, BASE_60, DATE)
                        .anyMatch(form -> form.matcher(text).matches());
    }

    static boolean isTooLongForANumber(String text) {
        return text.length() - (text.startsWith("-") ? 1 : 0) > Limits.NUMBER_LENGTH;
    }

    private static boolean startsLikeNumber(String text) {
        return "0123456789+-.".indexOf(text.charAt(0)) >= 0;
    }

    private static JsonNode integer(String text) {
        String digits = text.replace("_", "").replace("+", "").replace("-", "");
        int radix = digits.startsWith("0x") ? 16 : digits.startsWith("0b") ? 2 : digits.startsWith("0") ? 8 : 10;
        digits = radix == 16 || radix == 2 ? digits.substring(2) : digits;
        if (digits.isEmpty()) {
            return Nodes.string(text);
        }
        BigInteger value = new BigInteger(digits, radix);
        // It will be written in decimal, which is longer.
        if (radix == 16 && isTooLongForANumber(value.toString())) {
            return Nodes.string(text);
        }
        return Nodes.integer(text.startsWith("-") ? value.negate() : value);
    }
}
