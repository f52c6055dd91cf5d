package io.stackgate.base.problem;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;

/** Takes credentials out of text before it reaches a reply, a log or a commit. */
public final class Redaction {
    /** An at sign that follows no login: the one before a digest, and the one in advice on how to write an address. */
    private static final String NO_LOGIN = "(?<=oci://)[^/\\s:@]*@(?:sha256:|<digest>)[^/\\s@]*+(?!@)|user@host/";

    private static final Pattern USER_INFO = Pattern.compile("(?<=://)(?!" + NO_LOGIN + ")[^/\\s]*@");
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}_]{4,}");
    private static final int SHORTEST_SECRET = 6;

    private Redaction() {}

    public static String urls(String text) {
        return USER_INFO.matcher(text).replaceAll("");
    }

    /** Hides each of the values. Very short ones are left, since hiding "1" or "web" would garble the text. */
    public static String values(String text, Collection<String> secrets) {
        List<String> longestFirst = secrets.stream()
                .filter(secret -> secret.length() >= SHORTEST_SECRET)
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList();
        String hidden = text;
        for (String secret : longestFirst) {
            hidden = hidden.replace(secret, "***");
        }
        return hidden;
    }

    /** Hides each of the values, however short, where it stands as a word of its own; and each word that is a piece of one. */
    public static String words(String text, Collection<String> secrets) {
        String hidden = WORD.matcher(text)
                .replaceAll(word -> secrets.stream().anyMatch(secret -> secret.contains(word.group())) ? "***" : "$0");
        for (String secret :
                secrets.stream().filter(secret -> !secret.isBlank()).toList()) {
            hidden = hidden.replaceAll("(?<![\\w/.]|\\w:)" + Pattern.quote(secret) + "(?![\\w/])", "***");
        }
        return hidden;
    }
}
