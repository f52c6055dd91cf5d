package io.stackgate.startup;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;

/** The settings that are read through placeholders, which have the defaults. Bound here, they are known and checked. */
@ConfigurationProperties("stackgate")
record Intervals(@Nullable Duration pollInterval, @Nullable Duration convergeCheckInterval, @Nullable Duration sessionLifetime) {
    Intervals {
        SettingValues.requirePositive("stackgate.poll-interval", pollInterval);
        SettingValues.requirePositive("stackgate.converge-check-interval", convergeCheckInterval);
    }
}
