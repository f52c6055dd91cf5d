package io.stackgate.model.diff;

import static java.util.stream.Collectors.joining;

import io.stackgate.base.problem.Wording;
import java.util.List;
import java.util.stream.Stream;

/**
 * A part of a diff, with what matters first.
 *
 * @param summary one line in plain words for each resource of this page that has something to say
 * @param total how many resources differ in all
 */
public record DiffPage(List<String> summary, List<ResourceDiff> resources, int offset, int total) {
    public static final int DEFAULT_SIZE = 100;

    public static DiffPage of(Diff diff, int offset, int limit) {
        List<ResourceDiff> resources =
                diff.changes().stream().skip(offset).limit(limit).map(diff::of).toList();
        return new DiffPage(
                resources.stream()
                        .flatMap(resource -> resource.summary().stream())
                        .toList(),
                resources,
                offset,
                diff.changes().size());
    }

    /** The summary, then every unified diff that is not folded. */
    public String text() {
        Stream<String> diffs = resources.stream()
                .flatMap(resource -> resource.parts().stream())
                .filter(part -> !part.folded())
                .map(part -> "\n" + part.unified());
        int rest = total - offset - resources.size();
        Stream<String> more =
                rest > 0 ? Stream.of("\n(and " + Wording.count(rest, "more resource") + ")\n") : Stream.empty();
        return Stream.of(summary.stream().map(line -> line + "\n"), diffs, more)
                .flatMap(lines -> lines)
                .collect(joining());
    }
}
