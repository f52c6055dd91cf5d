package io.stackgate.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stackgate.base.problem.Wording;
import java.net.URLEncoder;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A call of the API, below a project unless its path starts with a slash. */
public record Request(
        String method, String target, @Nullable Body body) {
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Body(String type, byte[] bytes) {}

    public static Request get(String path, Object... names) {
        return of("GET", path, names);
    }

    public static Request post(String path, Object... names) {
        return of("POST", path, names);
    }

    /** Each name fills a {@code %s} of the path, and cannot lead to another route. */
    public static Request of(String method, String path, Object... names) {
        return new Request(
                method,
                path.formatted(
                        Stream.of(names).map(name -> segment(name.toString())).toArray()),
                null);
    }

    private static String segment(String name) {
        if (!name.matches("\\w[\\w.-]*(/\\w[\\w.-]*)*|-")) {
            throw new Exit(Exit.USAGE, Wording.quote(name) + " cannot be a name. Check it.");
        }
        return name;
    }

    /** Null and false are left out, and a list is repeated. */
    public Request with(String option, @Nullable Object value) {
        StringBuilder longer = new StringBuilder(target);
        (value instanceof List<?> values ? values.stream() : Stream.ofNullable(value))
                .filter(one -> !one.equals(false))
                .forEach(one -> longer.append(longer.indexOf("?") < 0 ? '?' : '&')
                        .append(option)
                        .append('=')
                        .append(URLEncoder.encode(one.toString(), UTF_8)));
        return new Request(method, longer.toString(), body);
    }

    public Request sending(String type, byte[] bytes) {
        return new Request(method, target, new Body(type, bytes));
    }
}
