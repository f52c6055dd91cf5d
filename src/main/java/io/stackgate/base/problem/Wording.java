package io.stackgate.base.problem;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Phrases that many messages share. */
public final class Wording {
    private static final int LISTED = 12;
    private static final int QUOTED = 200;
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}]+");

    private Wording() {}

    /** Suggests the nearest known name, or else lists them. */
    public static String choices(String given, Collection<String> known) {
        if (known.isEmpty()) {
            return "There are none.";
        }
        return nearest(given, known)
                .map(name -> "Did you mean '" + name + "'?")
                .orElseGet(() -> "Choose from: " + list(known) + ".");
    }

    public static String list(Collection<?> items) {
        String shown = items.stream().limit(LISTED).map(String::valueOf).collect(joining(", "));
        return items.size() <= LISTED ? shown : shown + " and " + (items.size() - LISTED) + " more";
    }

    public static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    /** A user's text in quotes, on one line and of bounded length. */
    public static String quote(String text) {
        return "'" + oneLine(cut(text, QUOTED)) + "'";
    }

    /** The start of a longer text, and three dots. It never ends in half a character, which strict readers of JSON refuse. */
    public static String cut(String text, int length) {
        if (text.length() <= length) {
            return text;
        }
        return text.substring(0, Character.isHighSurrogate(text.charAt(length - 1)) ? length - 1 : length) + "...";
    }

    public static String oneLine(String text) {
        return CONTROL.matcher(text).replaceAll(" ");
    }

    public static String mebibytes(long bytes) {
        return (bytes >> 20) + " MiB";
    }

    public static Optional<String> nearest(String given, Collection<String> known) {
        LevenshteinDistance distance = new LevenshteinDistance(Math.min(4, Math.max(2, given.length() / 3)));
        String wanted = given.toLowerCase(Locale.ROOT);
        ToIntFunction<String> edits = name -> distance.apply(wanted, name.toLowerCase(Locale.ROOT));
        return known.stream().filter(name -> edits.applyAsInt(name) >= 0).min(Comparator.comparingInt(edits));
    }
}
