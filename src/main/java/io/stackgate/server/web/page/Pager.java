package io.stackgate.server.web.page;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a page of a list stands, and the links to those around it, where there are such.
 *
 * @param position in words; null if the address does not tell
 */
public record Pager(
        @Nullable String first,
        @Nullable String previous,
        @Nullable String next,
        @Nullable String position) {
    static final Pager NONE = new Pager(null, null, null, null);

    /** A cursor leads only onward, so the address carries those of so many earlier pages. */
    private static final int REMEMBERED = 20;

    static Pager of(PageContext page, String cursor, @Nullable String next) {
        String current = page.parameter(cursor);
        List<String> trail = page.parameters(cursor + "Trail");
        String given = requireNonNullElse(page.parameter(cursor + "Page"), "");
        int number = current == null ? 1 : given.matches("[0-9]{1,6}") ? Integer.parseInt(given) : 0;
        String first = page.hereWithout(cursor, cursor + "Trail", cursor + "Page");
        BiFunction<List<String>, Integer, String> link = (cursors, to) -> {
            String url = PageLinks.with(
                    PageLinks.with(first, cursor, cursors.get(cursors.size() - 1)),
                    cursor + "Page",
                    number == 0 ? null : to);
            for (String earlier : cursors.subList(Math.max(0, cursors.size() - 1 - REMEMBERED), cursors.size() - 1)) {
                url = PageLinks.with(url, cursor + "Trail", earlier);
            }
            return url;
        };
        return new Pager(
                current == null ? null : first,
                number == 2 ? first : current == null || trail.isEmpty() ? null : link.apply(trail, number - 1),
                next == null
                        ? null
                        : link.apply(
                                Stream.of(trail.stream(), Stream.ofNullable(current), Stream.of(next))
                                        .flatMap(some -> some)
                                        .toList(),
                                number + 1),
                number == 0 ? null : "Page " + number + (next == null ? " of " + number : ""));
    }

    /** For a list whose length is known. */
    static Pager of(int offset, int size, int total, IntFunction<String> pageAt) {
        return new Pager(
                offset == 0 ? null : pageAt.apply(0),
                offset == 0 ? null : pageAt.apply(Math.max(0, offset - size)),
                offset < total - size ? pageAt.apply(offset + size) : null,
                offset >= total ? null : (offset + 1) + " to " + Math.min(total, offset + size) + " of " + total);
    }
}
