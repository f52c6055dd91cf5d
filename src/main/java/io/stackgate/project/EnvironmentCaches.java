package io.stackgate.project;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** What this instance remembers about one environment, and can work out again. Each part of the service has keys of its own. */
public final class EnvironmentCaches {
    private final Map<CacheKey<?>, Object> values = new ConcurrentHashMap<>();

    EnvironmentCaches() {}

    /** {@code first} must not ask for another key. */
    public <T> T get(CacheKey<T> key, Supplier<T> first) {
        return find(key).orElseGet(() -> key.cast(values.computeIfAbsent(key, unused -> first.get())));
    }

    public <T> Optional<T> find(CacheKey<T> key) {
        return Optional.ofNullable(values.get(key)).map(key::cast);
    }

    public <T> void put(CacheKey<T> key, T value) {
        values.put(key, value);
    }

    /** Says whether there was a value. */
    public boolean remove(CacheKey<?> key) {
        return values.remove(key) != null;
    }
}
