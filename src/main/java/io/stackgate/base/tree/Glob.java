package io.stackgate.base.tree;

import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** A path pattern with {@code *}, {@code ?}, {@code [a-c]}, and {@code **} for any depth. All match dot files. */
public final class Glob {
    private static final String ANY_DEPTH = "**";

    private final List<String> segments;

    private Glob(List<String> segments) {
        this.segments = segments;
    }

    public static Glob of(String pattern) {
        String path = RelativePath.normalize(pattern);
        List<String> segments = path.isEmpty() ? List.of() : List.of(path.split("/", -1));
        if (segments.stream().anyMatch(segment -> segment.contains(ANY_DEPTH) && !segment.equals(ANY_DEPTH))) {
            throw Problem.invalid("In the pattern " + Wording.quote(pattern)
                    + ", ** must stand alone between slashes, as in **/*.yaml.");
        }
        return new Glob(segments);
    }

    /**
     * The entries that match, folders among them. A submodule that the pattern would look into is returned as well, and
     * so is a link that it names as a folder, so that the caller can refuse them rather than miss their content.
     */
    public Collection<Entry> find(Tree tree) {
        Map<String, Entry> found = new LinkedHashMap<>();
        walk(tree, new Entry("", Mode.FOLDER, tree.id()), 0, new HashSet<>(), found);
        return found.values();
    }

    private void walk(Tree tree, Entry here, int next, Set<String> visited, Map<String, Entry> found) {
        if (!visited.add(next + ":" + here.path())) {
            return;
        }
        if (next == segments.size() || here.mode() == Mode.SUBMODULE) {
            found.put(here.path(), here);
            return;
        }
        String segment = segments.get(next);
        if (!here.isFolder()) {
            if (here.mode() == Mode.SYMLINK && isLiteral(segments.get(next - 1))) {
                found.put(here.path(), here);
            }
            return;
        }
        Tree folder = tree.subtree(here);
        boolean anyDepth = segment.equals(ANY_DEPTH);
        if (anyDepth) {
            walk(tree, here, next + 1, visited, found);
        }
        for (Entry child : isLiteral(segment) ? folder.entry(segment).stream().toList() : folder.children()) {
            Entry inner = child.at(RelativePath.join(here.path(), child.path()));
            if (anyDepth && (child.isFolder() || child.mode() == Mode.SUBMODULE)) {
                walk(tree, inner, next, visited, found);
            } else if (anyDepth ? next + 1 == segments.size() : matches(segment, child.path())) {
                walk(tree, inner, next + 1, visited, found);
            }
        }
    }

    private static boolean isLiteral(String segment) {
        return segment.chars().noneMatch(c -> c == '*' || c == '?' || c == '[');
    }

    /**
     * Returns only to the latest star on a mismatch, so unlike a regular expression it cannot take exponential time.
     */
    public static boolean matches(String segment, String name) {
        int[] pattern = segment.codePoints().toArray();
        int[] text = name.codePoints().toArray();
        int p = 0;
        int star = -1;
        int starText = 0;
        for (int t = 0; t < text.length; ) {
            int after = p < pattern.length ? matchOne(pattern, p, text[t]) : -1;
            if (p < pattern.length && pattern[p] == '*') {
                star = p++;
                starText = t;
            } else if (after >= 0) {
                p = after;
                t++;
            } else if (star >= 0) {
                p = star + 1;
                t = ++starText;
            } else {
                return false;
            }
        }
        return IntStream.range(p, pattern.length).allMatch(rest -> pattern[rest] == '*');
    }

    /** The index after the pattern's element if it matches the character, or else -1. */
    private static int matchOne(int[] pattern, int at, int c) {
        if (pattern[at] == '[') {
            boolean negated = at + 1 < pattern.length && pattern[at + 1] == '!';
            int first = at + (negated ? 2 : 1);
            int close = IntStream.range(first + 1, pattern.length)
                    .filter(i -> pattern[i] == ']')
                    .findFirst()
                    .orElse(-1);
            if (close >= 0) {
                return inSet(pattern, first, close, c) != negated ? close + 1 : -1;
            }
        }
        return pattern[at] == '?' || pattern[at] == c ? at + 1 : -1;
    }

    private static boolean inSet(int[] pattern, int from, int to, int c) {
        for (int i = from; i < to; ) {
            boolean range = i + 2 < to && pattern[i + 1] == '-';
            if (c >= pattern[i] && c <= pattern[range ? i + 2 : i]) {
                return true;
            }
            i += range ? 3 : 1;
        }
        return false;
    }
}
