package io.stackgate.server.startup;

import io.stackgate.base.problem.Wording;
import io.stackgate.model.desired.UnitKind;
import io.stackgate.model.driver.Drivers;
import io.stackgate.outside.oci.Registry;
import io.stackgate.project.settings.BadSetting;
import io.stackgate.project.settings.EnvironmentSettings;
import io.stackgate.project.settings.ProjectSettings;
import io.stackgate.project.settings.Settings;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Refuses values that have the right type, and would fail only on their first use. */
@Component
final class SettingValues {
    SettingValues(Settings settings, Drivers drivers) {
        List<String> kinds =
                drivers.catalog().kinds().stream().map(UnitKind::name).toList();
        settings.projects().forEach((name, project) -> check(name, project, kinds));
    }

    private static void check(String name, ProjectSettings project, List<String> kinds) {
        String setting = Settings.prefixOf(name);
        for (int i = 0; i < project.registries().size(); i++) {
            Registry registry = project.registries().get(i);
            requireAddress(setting + ".registries[" + i + "].url", registry.url());
            if (registry.mirror() != null) {
                requireAddress(setting + ".registries[" + i + "].mirror", registry.mirror());
            }
        }
        project.environments()
                .forEach((environment, settings) -> check(Settings.prefixOf(name, environment), settings, kinds));
    }

    private static void check(String setting, EnvironmentSettings environment, List<String> kinds) {
        if (environment.parallelism() < 1) {
            throw new BadSetting(setting + ".parallelism", "Give a number above zero.");
        }
        requireKinds(setting + ".drivers", environment.drivers(), kinds);
        requireKinds(
                setting + ".driver-variables", environment.driverVariables().keySet(), kinds);
    }

    private static void requireKinds(String setting, Set<String> drivers, List<String> kinds) {
        for (String driver : drivers) {
            if (!kinds.contains(driver)) {
                throw new BadSetting(setting, "One of them is not a Unit kind. " + Wording.choices(driver, kinds));
            }
        }
    }

    private static void requireAddress(String setting, @Nullable String address) {
        if (address == null || !isAddress(address)) {
            throw new BadSetting(
                    setting,
                    "Give a host, optionally with a port and a path, such as registry.example.com/team. A login goes into username and password.");
        }
    }

    private static boolean isAddress(String address) {
        try {
            URI uri = new URI("https://" + address.replaceFirst("^(https?|oci)://", ""));
            return uri.getHost() != null
                    && uri.getRawUserInfo() == null
                    && uri.getRawQuery() == null
                    && !uri.getRawPath().startsWith("//");
        } catch (URISyntaxException e) {
            return false;
        }
    }
}
