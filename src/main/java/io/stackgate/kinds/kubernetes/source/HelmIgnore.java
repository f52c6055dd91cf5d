package io.stackgate.kinds.kubernetes.source;

import io.stackgate.base.tree.Glob;
import io.stackgate.base.tree.RelativePath;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The rules of a chart's {@code .helmignore}, by which Helm leaves files out of the chart and its subcharts. */
final class HelmIgnore {
    static final String FILE = ".helmignore";

    private record Rule(List<String> segments, boolean anywhere, boolean onlyFolders, boolean negated) {
        static Rule of(String line) {
            String pattern = line.replaceFirst("^!", "").replaceFirst("/$", "");
            return new Rule(
                    // Go negates a class with a caret.
                    List.of(pattern.replaceFirst("^/", "").replace("[^", "[!").split("/", -1)),
                    !pattern.contains("/"),
                    line.endsWith("/"),
                    line.startsWith("!"));
        }

        /** Unlike in Git, a negated rule leaves out all that it does not match. */
        boolean ignores(String path, boolean folder) {
            String[] names = (anywhere ? RelativePath.lastSegment(path) : path).split("/", -1);
            boolean matches = (folder || !onlyFolders)
                    && names.length == segments.size()
                    && IntStream.range(0, names.length).allMatch(i -> Glob.matches(segments.get(i), names[i]));
            return matches != negated;
        }
    }

    private final List<Rule> rules;

    HelmIgnore(String text) {
        rules = Stream.concat(text.lines().map(String::strip), Stream.of("templates/.?*"))
                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                .map(Rule::of)
                .toList();
    }

    boolean ignores(String path, boolean folder) {
        return rules.stream().anyMatch(rule -> rule.ignores(path, folder));
    }
}
