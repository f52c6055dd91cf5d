package io.stackgate.query;

import static java.util.stream.Collectors.joining;

import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Revision;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rows under headings, for a terminal. */
public record Table(List<String> headings, List<List<String>> rows) {

    public static <T> Table of(
            List<String> headings, Collection<T> items, Function<T, Stream<? extends @Nullable Object>> cells) {
        return new Table(
                headings,
                items.stream()
                        .map(item -> cells.apply(item).map(Table::cell).toList())
                        .toList());
    }

    /** Control characters are taken out, so that nobody's text can steer a reader's terminal. Two blanks in a row end a cell. */
    private static String cell(@Nullable Object value) {
        Object shown = value instanceof Revision revision
                ? revision.abbreviated()
                : value instanceof Collection<?> items ? Wording.list(items) : value;
        return shown == null || shown.toString().isEmpty()
                ? "-"
                : Wording.oneLine(shown.toString()).strip().replaceAll(" {2,}", " ");
    }

    @Override
    public String toString() {
        List<List<String>> lines =
                Stream.concat(Stream.of(headings), rows.stream()).toList();
        int[] widths = IntStream.range(0, headings.size())
                .map(column -> lines.stream()
                        .mapToInt(line -> line.get(column).length())
                        .max()
                        .orElse(0))
                .toArray();
        return lines.stream()
                .map(line -> IntStream.range(0, widths.length)
                                .mapToObj(i -> line.get(i)
                                        + " ".repeat(widths[i] - line.get(i).length()))
                                .collect(joining("  "))
                                .stripTrailing()
                        + "\n")
                .collect(joining());
    }
}
