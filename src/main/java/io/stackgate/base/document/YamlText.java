package io.stackgate.base.document;

import java.util.HexFormat;

/** YAML text being written. It knows its column, and so can quote and fold strings. */
final class YamlText {
    private static final int WIDTH = 80;
    private static final HexFormat HEX = HexFormat.of().withUpperCase();
    private static final String ESCAPED = "\0\007\b\t\n\013\f\r\033\"\\\u0085\u00A0\u2028\u2029";
    private static final String ESCAPES = "0abtnvfre\"\\N_LP";

    private final StringBuilder out = new StringBuilder();
    private final Dialect dialect;
    private int lineStart;

    YamlText(Dialect dialect) {
        this.dialect = dialect;
    }

    static boolean hasLineBreak(String text) {
        return text.chars().anyMatch(c -> c == '\n' || c == 0x85 || c == 0x2028 || c == 0x2029);
    }

    int length() {
        return out.length();
    }

    YamlText append(String text) {
        out.append(text);
        return this;
    }

    YamlText newLine(int indent) {
        out.append('\n');
        lineStart = out.length();
        return append(" ".repeat(indent));
    }

    /** Starts a new line, unless the cursor stands at that column already, as it does after a list's dash. */
    YamlText moveTo(int indent) {
        return column() == indent ? this : newLine(indent);
    }

    /** Writes a string in the lightest style that reads back as the same string. */
    void string(String text, int indent, boolean fold) {
        if (!isPrintable(text) || text.contains("\n ") || text.contains(" \n")) {
            doubleQuoted(text, indent, fold);
        } else if (canStandBare(text)) {
            words(text, indent, fold);
        } else {
            out.append('\'');
            words(text.replace("'", "''"), indent, fold);
            out.append('\'');
        }
    }

    /** How many characters a string takes on one line, with its quotes and escapes. */
    int widthOf(String text) {
        YamlText alone = new YamlText(dialect);
        alone.string(text, 0, false);
        return alone.length();
    }

    private static boolean isPrintable(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c != '\n' && (c < ' ' || c > '~')) {
                return false;
            }
        }
        return true;
    }

    private boolean canStandBare(String text) {
        if (dialect.needsQuotes(text) || text.startsWith("---") || text.startsWith("...")) {
            return false;
        }
        char first = text.charAt(0);
        boolean indicator = " #,[]{}&*!|>'\"%@`".indexOf(first) >= 0
                || ((first == '-' || first == '?') && (text.length() == 1 || text.charAt(1) == ' '));
        return !indicator
                && !text.endsWith(" ")
                && !text.endsWith(":")
                && !text.contains(": ")
                && !text.contains(" #")
                && !text.contains("\n");
    }

    /** A lone blank past the width becomes a line break, so a real line break needs an empty line to be kept. */
    private void words(String text, int indent, boolean fold) {
        if (text.indexOf(' ') < 0 && text.indexOf('\n') < 0) {
            out.append(text);
            return;
        }
        int last = text.length() - 1;
        for (int i = 0; i <= last; i++) {
            char c = text.charAt(i);
            if (c == '\n') {
                out.append('\n');
                if (i == last || text.charAt(i + 1) != '\n') {
                    newLine(indent);
                }
            } else if (c == ' '
                    && fold
                    && column() > WIDTH
                    && i > 0
                    && i < last
                    && text.charAt(i - 1) != ' '
                    && text.charAt(i + 1) != ' ') {
                newLine(indent);
            } else {
                out.append(c);
            }
        }
    }

    /** A line may end, with a backslash, after an escape, before the character that follows one, or before a blank. */
    private void doubleQuoted(String text, int indent, boolean fold) {
        out.append('"');
        boolean afterEscape = false;
        for (int i = 0, next; i < text.length(); i = next) {
            WrittenSizeLimit.checkText(out.length(), 0);
            int c = text.codePointAt(i);
            next = i + Character.charCount(c);
            boolean mayFold = fold && i > 0 && next < text.length();
            boolean escaped = c < ' ' || c > '~' || c == '"' || c == '\\';
            if (escaped) {
                out.append(escape(c));
                if (mayFold && column() > WIDTH + 1) {
                    fold(indent, text.charAt(next));
                }
            } else {
                if (mayFold && (c == ' ' || afterEscape) && column() > WIDTH) {
                    fold(indent, c);
                }
                out.append((char) c);
            }
            afterEscape = escaped;
        }
        out.append('"');
    }

    private void fold(int indent, int next) {
        append("\\").newLine(indent).append(next == ' ' ? "\\" : "");
    }

    private static String escape(int c) {
        int named = ESCAPED.indexOf(c);
        if (named >= 0) {
            return "\\" + ESCAPES.charAt(named);
        }
        return c <= 0xFF
                ? "\\x" + HEX.toHexDigits((byte) c)
                : c <= 0xFFFF ? "\\u" + HEX.toHexDigits((char) c) : "\\U" + HEX.toHexDigits(c);
    }

    private int column() {
        return out.length() - lineStart;
    }

    @Override
    public String toString() {
        return out.toString();
    }
}
