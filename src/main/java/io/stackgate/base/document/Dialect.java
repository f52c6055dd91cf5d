package io.stackgate.base.document;

import io.stackgate.base.binding.Nodes;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.BooleanNode;
import tools.jackson.databind.node.DoubleNode;

/** Whose reading of unquoted YAML text counts. */
public enum Dialect {
    /** YAML 1.1, as gitopsctr reads and writes it. */
    STANDARD,
    /** For objects that are read and written again on their way to a cluster, and must mean the same afterwards. */
    KUBECTL;

    private static final Set<String> LETTERS = Set.of("y", "Y", "n", "N");
    private static final Pattern MAYBE_NUMBER = Pattern.compile("[-+._]*+[0-9][-+.\\w]*");
    private static final Pattern OCTAL_MARK = Pattern.compile("(?<=^[-+]?0)o(?=[0-7])");
    private static final Pattern DECIMAL = Pattern.compile("[-+]?(?:\\.[0-9]+|[0-9]+(?:\\.[0-9]*)?)(?:e[-+]?[0-9]+)?");

    JsonNode resolve(String text) {
        if (this == KUBECTL && LETTERS.contains(text)) {
            return BooleanNode.valueOf(text.equalsIgnoreCase("y"));
        }
        return this == KUBECTL && mayBeNumber(text) ? numberOrText(text) : PlainScalars.resolve(text);
    }

    /** What JSON or a tag gives as an integer. It is written as bare digits, so it must mean what those do. */
    JsonNode integer(BigInteger value) {
        return value.bitLength() < Long.SIZE ? Nodes.integer(value) : resolve(value.toString());
    }

    /** kubectl reads a key as it reads a value, and prints that: for it, the key {@code on} is "true". */
    String key(String text) {
        if (this == STANDARD) {
            return text;
        }
        JsonNode value = resolve(text);
        if (value.isDouble() && Float.isFinite((float) value.doubleValue())) {
            return printed((float) value.doubleValue());
        }
        return value.isBoolean() || value.isIntegralNumber() ? value.asString() : text;
    }

    boolean needsQuotes(String text) {
        return PlainScalars.needsQuotes(text)
                || (this == KUBECTL && !resolve(text).isString());
    }

    private static boolean mayBeNumber(String text) {
        return !text.isEmpty()
                && text.charAt(0) <= '9'
                && !PlainScalars.isTooLongForANumber(text)
                && MAYBE_NUMBER.matcher(text).matches();
    }

    /** As in Go: an integer of 64 bits in any base, or else a finite decimal. */
    private static JsonNode numberOrText(String text) {
        String plain = text.replace("_", "").toLowerCase(Locale.ROOT);
        JsonNode whole = PlainScalars.resolve(OCTAL_MARK.matcher(plain).replaceFirst(""));
        if (whole.isIntegralNumber() && whole.bigIntegerValue().bitLength() <= Long.SIZE) {
            return whole;
        }
        double number = DECIMAL.matcher(plain).matches() ? Double.parseDouble(plain) : Double.NaN;
        return Double.isFinite(number) ? DoubleNode.valueOf(number) : Nodes.string(text);
    }

    /** Go's shortest form. */
    private static String printed(float number) {
        BigDecimal digits = new BigDecimal(Float.toString(number)).stripTrailingZeros();
        int exponent = digits.precision() - digits.scale() - 1;
        return exponent < -4 || exponent >= 6
                ? digits.movePointLeft(exponent).toPlainString() + String.format(Locale.ROOT, "e%+03d", exponent)
                : digits.toPlainString();
    }
}
