package io.stackgate.project.settings;

import io.stackgate.outside.git.remote.Credentials;
import io.stackgate.outside.oci.Registry;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * What the operator has configured for one project.
 *
 * @param remote the repository that is mirrored; without one the project is hosted here
 * @param timeout how long a remote may stay silent
 * @param maxAge how old the mirror may be before a read asks the remote again
 * @param webhookSecret what the Git host signs its calls to {@code /hooks/<name>} with; without it they are refused
 * @param templateRepositories the other repositories that {@code fromGit} may read
 * @param registries the OCI registries that drivers may reach
 * @param appsPath the folder of the repository that holds the Apps
 * @param worker whether this instance only runs drivers, and leaves desired state to another
 * @param trustRepositoryCode whether Terraform and builds may run although this instance can write a gated environment
 * @param notifications the receivers, by name
 */
public record ProjectSettings(
        @Nullable String remote,
        @DefaultValue Credentials credentials,
        @DefaultValue("30s") Duration timeout,
        @Nullable Duration maxAge,
        @Nullable String webhookSecret,
        @Nullable HostSettings host,
        @DefaultValue List<String> templateRepositories,
        @DefaultValue List<TemplateLogin> templateCredentials,
        @DefaultValue List<Registry> registries,
        @DefaultValue Map<String, EnvironmentSettings> environments,
        @DefaultValue(APPS) String appsPath,
        @DefaultValue("false") boolean worker,
        @DefaultValue("false") boolean trustRepositoryCode,
        @DefaultValue Map<String, NotificationSettings> notifications) {

    public static final String APPS = "deployment/apps";

    public static final ProjectSettings HOSTED = new ProjectSettings(
            null,
            Credentials.NONE,
            Duration.ofSeconds(30),
            null,
            null,
            null,
            List.of(),
            List.of(),
            List.of(),
            Map.of(),
            APPS,
            false,
            false,
            Map.of());

    /** Empty for a hosted project. A blank value counts as none, since a variable that is not set gives one. */
    public Optional<String> mirrored() {
        return Optional.ofNullable(remote).filter(url -> !url.isBlank());
    }

    public EnvironmentSettings environment(String name) {
        return environments.getOrDefault(name, EnvironmentSettings.NONE);
    }

    /** The credentials for the template repositories at or below a URL. */
    public record TemplateLogin(String url, @DefaultValue Credentials credentials) {}

    @Override
    public String toString() {
        return "ProjectSettings[hidden]";
    }
}
