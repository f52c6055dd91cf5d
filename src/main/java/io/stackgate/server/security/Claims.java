package io.stackgate.server.security;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What an issuer has said of someone, after its signature was checked. */
record Claims(Map<String, Object> values) {

    /** A claim's value, or each item if it is a list. Dots in the name lead into objects. */
    List<String> all(String name) {
        Object value = find(values, name);
        Stream<?> items = value instanceof Collection<?> list ? list.stream() : Stream.ofNullable(value);
        return items.filter(item -> item != null && !(item instanceof Map) && !(item instanceof Collection))
                .map(Object::toString)
                .toList();
    }

    Optional<String> one(String name) {
        List<String> all = all(name);
        return all.size() == 1 && !all.get(0).isBlank() ? Optional.of(all.get(0)) : Optional.empty();
    }

    /** Many providers let people type any address, so one that is not verified counts as absent. */
    private static @Nullable Object find(Map<?, ?> object, String name) {
        if (name.equals("email")
                && !String.valueOf(object.get("email_verified")).equals("true")) {
            return null;
        }
        int dot = name.indexOf('.');
        return !object.containsKey(name) && dot > 0 && object.get(name.substring(0, dot)) instanceof Map<?, ?> inner
                ? find(inner, name.substring(dot + 1))
                : object.get(name);
    }
}
