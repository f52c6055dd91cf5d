package io.stackgate.project;

/** Names one value in {@link EnvironmentCaches}. Keys are told apart by identity. */
public final class CacheKey<T> {
    @SuppressWarnings("unchecked") // A value is only ever stored under a key of its type.
    T cast(Object value) {
        return (T) value;
    }
}
