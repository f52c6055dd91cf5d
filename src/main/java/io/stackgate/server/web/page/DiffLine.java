package io.stackgate.server.web.page;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One row of a diff. Of a line that replaces another, {@code changed} is the part that differs.
 *
 * @param before its number on the old side, or empty
 */
record DiffLine(String tone, String before, String after, String start, String changed, String end) {
    private static final Pattern HUNK = Pattern.compile("@@ -(\\d+)(?:,\\d+)? \\+(\\d+).*");

    /** Reads the lines of a unified diff that follow its two file names. */
    static List<DiffLine> parse(List<String> lines) {
        List<DiffLine> rows = new ArrayList<>();
        int before = 0;
        int after = 0;
        for (int at = 0; at < lines.size(); ) {
            Matcher hunk = HUNK.matcher(lines.get(at));
            List<String> removed = run(lines, at, "-");
            List<String> added = run(lines, at + removed.size(), "+");
            if (hunk.matches()) {
                before = Math.max(1, Integer.parseInt(hunk.group(1)));
                after = Math.max(1, Integer.parseInt(hunk.group(2)));
                if (before > 1) {
                    rows.add(new DiffLine("quiet", "", "", "  ⋯", "", ""));
                }
            } else if (removed.isEmpty() && added.isEmpty()) {
                rows.add(new DiffLine(
                        "", String.valueOf(before++), String.valueOf(after++), spaced(lines.get(at)), "", ""));
            }
            boolean paired = removed.size() == added.size();
            for (int i = 0; i < removed.size(); i++) {
                rows.add(against(
                        "bad", String.valueOf(before++), "", removed.get(i), paired ? added.get(i) : removed.get(i)));
            }
            for (int i = 0; i < added.size(); i++) {
                rows.add(against(
                        "good", "", String.valueOf(after++), added.get(i), paired ? removed.get(i) : added.get(i)));
            }
            at += Math.max(1, removed.size() + added.size());
        }
        return rows;
    }

    private static List<String> run(List<String> lines, int from, String sign) {
        return lines.subList(from, lines.size()).stream()
                .takeWhile(line -> line.startsWith(sign))
                .map(DiffLine::spaced)
                .toList();
    }

    private static String spaced(String line) {
        return line.isEmpty() ? line : line.charAt(0) + " " + line.substring(1);
    }

    /** Marks whole words, so that 1.4 against 1.5 reads as a version and not as one digit. */
    private static DiffLine against(String tone, String before, String after, String line, String other) {
        int shortest = Math.min(line.length(), other.length());
        int start = 2;
        while (start < shortest && line.charAt(start) == other.charAt(start)) {
            start++;
        }
        if (start == line.length() && start == other.length()) {
            return new DiffLine(tone, before, after, line, "", "");
        }
        int end = line.length();
        while (line.length() - end < shortest - start
                && line.charAt(end - 1) == other.charAt(other.length() - line.length() + end - 1)) {
            end--;
        }
        while (inWord(line.charAt(start - 1))) {
            start--;
        }
        while (end < line.length() && inWord(line.charAt(end))) {
            end++;
        }
        return new DiffLine(
                tone, before, after, line.substring(0, start), line.substring(start, end), line.substring(end));
    }

    private static boolean inWord(char character) {
        return Character.isLetterOrDigit(character) || Character.isSurrogate(character) || character == '.';
    }
}
