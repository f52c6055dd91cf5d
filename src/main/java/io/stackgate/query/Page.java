package io.stackgate.query;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Some items of a longer list.
 *
 * @param next what to pass as {@code after} for the next page, unless this is the last
 */
public record Page<T>(List<T> items, @Nullable String next) {

    /** Reads one item more than it keeps, to know whether there is a next page. */
    public static <T> Page<T> of(Stream<T> all, int limit, Function<T, String> cursor) {
        List<T> found = all.limit(limit + 1L).toList();
        return found.size() > limit
                ? new Page<>(found.subList(0, limit), cursor.apply(found.get(limit - 1)))
                : new Page<>(found, null);
    }
}
