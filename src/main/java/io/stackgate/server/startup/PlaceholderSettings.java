package io.stackgate.server.startup;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;

/** The settings that are read through placeholders, which have the defaults. Bound here, they are known and checked. */
@ConfigurationProperties("stackgate")
record PlaceholderSettings(
        @Nullable Duration pollInterval,
        @Nullable Duration registryPollInterval,
        @Nullable Duration convergeCheckInterval,
        @Nullable Duration maintenanceInterval,
        @Nullable Duration sessionLifetime,
        @Nullable String publicUrl,
        @Nullable Metrics metrics) {
    record Metrics(@Nullable Integer maxEnvironments) {}
}
