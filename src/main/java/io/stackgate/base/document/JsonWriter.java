package io.stackgate.base.document;

import java.util.Collection;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Writes JSON with sorted keys and only ASCII: the canonical form for digests, and the form of stored files. */
public final class JsonWriter {
    /** Java compares UTF-16 units, which sorts characters beyond U+FFFF differently. */
    public static final Comparator<String> BY_CODE_POINT = JsonWriter::compareCodePoints;

    private static final int CHUNK = 1 << 16;

    private final StringBuilder out = new StringBuilder();
    private @Nullable Consumer<String> sink;
    private int passedOn;
    private final boolean indented;

    private final boolean pairsAsTheyAre;

    private JsonWriter(boolean indented, boolean pairsAsTheyAre) {
        this.indented = indented;
        this.pairsAsTheyAre = pairsAsTheyAre;
    }

    public static String canonical(JsonNode tree) {
        return new JsonWriter(false, false).write(tree);
    }

    /** The same in pieces, since a document that repeats a value can be far larger as text than as a tree. */
    static void canonical(JsonNode tree, Consumer<String> sink) {
        JsonWriter writer = new JsonWriter(false, false);
        writer.sink = sink;
        sink.accept(writer.write(tree));
    }

    /** JSON for a YAML parser, which knows no escaped surrogate pairs. */
    public static String forYamlParser(JsonNode tree) {
        return new JsonWriter(false, true).write(tree);
    }

    public static String indented(JsonNode tree) {
        return new JsonWriter(true, false).write(tree) + "\n";
    }

    private String write(JsonNode tree) {
        value(tree, 0);
        return out.toString();
    }

    private void value(JsonNode node, int depth) {
        if (sink != null && out.length() > CHUNK) {
            sink.accept(out.toString());
            passedOn += out.length();
            out.setLength(0);
        }
        WrittenSizeLimit.checkText(passedOn + out.length(), depth);
        if (node.isObject()) {
            members('{', node.propertyNames().stream().sorted(BY_CODE_POINT).toList(), '}', depth, key -> {
                string(key);
                out.append(indented ? ": " : ":");
                value(node.get(key), depth + 1);
            });
        } else if (node.isArray()) {
            members('[', node.values(), ']', depth, item -> value(item, depth + 1));
        } else if (node.isString()) {
            string(node.stringValue());
        } else if (node.isFloatingPointNumber() && Double.isFinite(node.doubleValue())) {
            out.append(Floats.print(node.doubleValue()));
        } else {
            out.append(node.isNull() ? "null" : node.asString());
        }
    }

    private <T> void members(char opening, Collection<T> members, char closing, int depth, Consumer<T> writer) {
        out.append(opening);
        String separator = "";
        for (T member : members) {
            out.append(separator);
            newLine(depth + 1);
            writer.accept(member);
            separator = ",";
        }
        if (!members.isEmpty()) {
            newLine(depth);
        }
        out.append(closing);
    }

    private void newLine(int depth) {
        if (indented) {
            out.append('\n').append("  ".repeat(depth));
        }
    }

    private void string(String text) {
        out.append('"');
        int plain = 0;
        while (plain < text.length() && standsForItself(text.charAt(plain))) {
            plain++;
        }
        WrittenSizeLimit.checkText(passedOn + out.length() + plain, 0);
        out.append(text.substring(0, plain));
        for (int i = plain; i < text.length(); i++) {
            WrittenSizeLimit.checkText(passedOn + out.length(), 0);
            char c = text.charAt(i);
            int escape = "\"\\\n\r\t\b\f".indexOf(c);
            if (escape >= 0) {
                out.append('\\').append("\"\\nrtbf".charAt(escape));
            } else if (c < ' ' || (c > '~' && !(pairsAsTheyAre && Character.isSurrogate(c)))) {
                out.append("\\u").append(HexFormat.of().toHexDigits(c));
            } else {
                out.append(c);
            }
        }
        out.append('"');
    }

    private static boolean standsForItself(char c) {
        return c >= ' ' && c <= '~' && c != '"' && c != '\\';
    }

    private static int compareCodePoints(String left, String right) {
        for (int i = 0; i < Math.min(left.length(), right.length()); i++) {
            if (left.charAt(i) != right.charAt(i)) {
                return Integer.compare(left.codePointAt(i), right.codePointAt(i));
            }
        }
        return Integer.compare(left.length(), right.length());
    }
}
