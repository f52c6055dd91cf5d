package io.stackgate.project;

import java.time.Duration;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * What this instance may do in one environment. By default, nothing.
 *
 * @param drivers the Unit kinds that it may reconcile
 * @param variables all that a driver's programs get
 * @param timeout for one Unit
 * @param parallelism how many Units one Run works on at once
 * @param autoConverge whether to converge on every change
 * @param verifyInterval how often to look for drift, if at all
 */
public record EnvironmentSettings(
        @DefaultValue Set<String> drivers,
        @DefaultValue Set<String> kubeContexts,
        @DefaultValue Set<String> argocdContexts,
        @DefaultValue Map<String, String> variables,
        @DefaultValue("30m") Duration timeout,
        @DefaultValue("4") int parallelism,
        @DefaultValue("false") boolean autoConverge,
        @Nullable Duration verifyInterval) {

    static final EnvironmentSettings NONE =
            new EnvironmentSettings(Set.of(), Set.of(), Set.of(), Map.of(), Duration.ofMinutes(30), 4, false, null);

    @Override
    public String toString() {
        return "EnvironmentSettings[hidden]";
    }
}
