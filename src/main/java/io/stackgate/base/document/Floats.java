package io.stackgate.base.document;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;
import tools.jackson.core.io.NumberOutput;

/** Prints a double as Python does, which is what digests were defined over. */
final class Floats {
    private Floats() {}

    static String print(double value) {
        String sign = Math.copySign(1, value) < 0 ? "-" : "";
        if (value == 0) {
            return sign + "0.0";
        }
        BigDecimal shortest = shortest(Math.abs(value)).stripTrailingZeros();
        int exponent = shortest.precision() - shortest.scale() - 1;
        if (exponent >= -4 && exponent < 16) {
            return sign + shortest.toPlainString() + (shortest.scale() > 0 ? "" : ".0");
        }
        return sign
                + shortest.movePointLeft(exponent).stripTrailingZeros().toPlainString()
                + String.format(Locale.ROOT, "e%+03d", exponent);
    }

    /** Before Java 19, {@code Double.toString} does not always give the fewest digits. Jackson does, but never fewer than two. */
    private static BigDecimal shortest(double value) {
        BigDecimal digits = new BigDecimal(NumberOutput.toString(value, true));
        BigDecimal one = digits.round(new MathContext(1));
        return value < Double.MIN_NORMAL && Double.parseDouble(one.toString()) == value ? one : digits;
    }
}
