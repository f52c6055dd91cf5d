package io.stackgate.testing;

import io.stackgate.outside.oci.Registry;
import io.stackgate.outside.transfer.ListedAddress;
import io.stackgate.project.settings.CheckSettings;
import io.stackgate.project.settings.EnvironmentSettings;
import io.stackgate.project.settings.ProjectSettings;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the drivers of a test's project may reach. Each environment that is not named has no driver. */
public record Allowed(Map<String, EnvironmentSettings> environments, List<Registry> registries) {
    public static final Allowed NOTHING = new Allowed(Map.of(), List.of());

    /** The contexts count for kubectl and for argocd alike. */
    public Allowed in(String environment, Set<String> drivers, Set<String> contexts, Map<String, String> variables) {
        return in(
                environment,
                new EnvironmentSettings(
                        drivers,
                        contexts,
                        contexts,
                        variables,
                        Map.of(),
                        Duration.ofMinutes(3),
                        4,
                        false,
                        null,
                        new CheckSettings(List.of(), contexts)));
    }

    /** An environment whose checks may reach these, and which has no driver. */
    public Allowed checking(String environment, ListedAddress... addresses) {
        return in(
                environment,
                new EnvironmentSettings(
                        Set.of(),
                        Set.of(),
                        Set.of(),
                        Map.of(),
                        Map.of(),
                        Duration.ofMinutes(3),
                        4,
                        false,
                        null,
                        new CheckSettings(List.of(addresses), Set.of())));
    }

    public Allowed in(String environment, EnvironmentSettings settings) {
        Map<String, EnvironmentSettings> all = new HashMap<>(environments);
        all.put(environment, settings);
        return new Allowed(all, registries);
    }

    public Allowed reaching(Registry... allowed) {
        return new Allowed(environments, List.of(allowed));
    }

    /** The settings of a project with this remote, or with null of a hosted one. */
    public ProjectSettings forRemote(String remote) {
        return new Setup(remote).allowing(this).build();
    }
}
