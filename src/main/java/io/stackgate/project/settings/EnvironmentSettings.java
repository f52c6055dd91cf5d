package io.stackgate.project.settings;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * What this instance may do in one environment. By default, nothing.
 *
 * @param drivers the Unit kinds that it may reconcile
 * @param variables what every driver gets
 * @param driverVariables what only the driver of one Unit kind gets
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
        @DefaultValue Map<String, Map<String, String>> driverVariables,
        @DefaultValue("30m") Duration timeout,
        @DefaultValue("4") int parallelism,
        @DefaultValue("false") boolean autoConverge,
        @Nullable Duration verifyInterval,
        @DefaultValue CheckSettings checks) {

    static final EnvironmentSettings NONE = new EnvironmentSettings(
            Set.of(),
            Set.of(),
            Set.of(),
            Map.of(),
            Map.of(),
            Duration.ofMinutes(30),
            4,
            false,
            null,
            CheckSettings.NONE);

    /** For the programs of a check: no driver's own variables, and the contexts that are listed for checks. */
    public EnvironmentSettings forACheck(Duration limit) {
        return new EnvironmentSettings(
                Set.of(), checks.kubeContexts(), Set.of(), variables, Map.of(), limit, 1, false, null, checks);
    }

    public Map<String, String> givenTo(String kind) {
        return driverVariables.getOrDefault(kind, Map.of());
    }

    public Map<String, String> variablesFor(String kind) {
        Map<String, String> all = new HashMap<>(variables);
        all.putAll(givenTo(kind));
        return all;
    }

    @Override
    public String toString() {
        return "EnvironmentSettings[hidden]";
    }
}
