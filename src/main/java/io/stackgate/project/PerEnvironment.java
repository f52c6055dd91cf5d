package io.stackgate.project;

import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.Map;

/** Maps for what is remembered about each environment, and can be worked out again. */
final class PerEnvironment {
    /** Previews and sandboxes come and go, and nothing says when a name has been used for the last time. */
    private static final int MOST = 5000;

    private PerEnvironment() {}

    static <K, V> Map<K, V> cache() {
        return Caffeine.newBuilder()
                .maximumSize(MOST)
                .executor(Runnable::run)
                .<K, V>build()
                .asMap();
    }
}
