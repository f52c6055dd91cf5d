package io.stackgate.document;

import io.stackgate.binding.Nodes;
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
    private static final Pattern OCTAL = Pattern.compile("[-+]?0o[0-7]+");
    private static final Pattern NUMBER =
            Pattern.compile("[-+]?(?:\\.[0-9]+|[0-9]+(?:\\.[0-9]*)?)(?:[eE][-+]?[0-9]+)?");

    JsonNode resolve(String text) {
        JsonNode standard = PlainScalars.resolve(text);
        if (this == STANDARD || !standard.isString() || !isSpecialToKubectl(text)) {
            return standard;
        }
        if (LETTERS.contains(text)) {
            return BooleanNode.valueOf(text.equalsIgnoreCase("y"));
        }
        if (OCTAL.matcher(text).matches()) {
            return Nodes.integer(new BigInteger(text.replace("0o", ""), 8));
        }
        double number = Double.parseDouble(text);
        return Double.isFinite(number) ? DoubleNode.valueOf(number) : standard;
    }

    boolean needsQuotes(String text) {
        return PlainScalars.needsQuotes(text)
                || (this == KUBECTL && isSpecialToKubectl(text.replace("_", "").toLowerCase(Locale.ROOT)))
                || (this == KUBECTL && PlainScalars.needsQuotes(text.toLowerCase(Locale.ROOT)));
    }

    private static boolean isSpecialToKubectl(String text) {
        return LETTERS.contains(text)
                || (!text.isEmpty()
                        && text.charAt(0) <= '9'
                        && text.length() <= Limits.NUMBER_LENGTH
                        && (OCTAL.matcher(text).matches()
                                || NUMBER.matcher(text).matches()));
    }
}
