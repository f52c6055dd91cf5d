package io.stackgate.testing;

import io.stackgate.outside.git.remote.Credentials;
import io.stackgate.project.settings.HostSettings;
import io.stackgate.project.settings.NotificationSettings;
import io.stackgate.project.settings.ProjectSettings;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Builds a project's settings. Unless a test says otherwise, every read asks the remote and nothing is allowed. */
public final class Setup {
    private final String remote;
    private Credentials credentials = Credentials.NONE;
    private Duration timeout = Duration.ofSeconds(5);
    private Duration maxAge = Duration.ZERO;
    private String webhookSecret;
    private List<String> templateRepositories = List.of();
    private Allowed allowed = Allowed.NOTHING;
    private HostSettings host;
    private boolean worker;
    private boolean trustsCode = true;
    private Map<String, NotificationSettings> receivers = Map.of();

    /** With null as its remote, the project is hosted. */
    public Setup(String remote) {
        this.remote = remote;
    }

    public Setup login(Credentials given) {
        credentials = given;
        return this;
    }

    public Setup timeout(Duration given) {
        timeout = given;
        return this;
    }

    /** The mirror hears of a push only by its Git host's call. */
    public Setup hookedBy(String secret) {
        maxAge = Duration.ofDays(1);
        webhookSecret = secret;
        return this;
    }

    public Setup on(HostSettings given) {
        host = given;
        return this;
    }

    public Setup templatesFrom(String... repositories) {
        templateRepositories = List.of(repositories);
        return this;
    }

    public Setup allowing(Allowed given) {
        allowed = given;
        return this;
    }

    /** As by default. Other tests trust it, since they share their service with gated projects. */
    public Setup distrustingCode() {
        trustsCode = false;
        return this;
    }

    public Setup asWorker() {
        worker = true;
        return this;
    }

    public Setup notifying(Map<String, NotificationSettings> given) {
        receivers = given;
        return this;
    }

    public ProjectSettings build() {
        return new ProjectSettings(
                remote,
                credentials,
                timeout,
                maxAge,
                webhookSecret,
                host,
                templateRepositories,
                List.of(),
                allowed.registries(),
                allowed.environments(),
                ProjectSettings.APPS,
                worker,
                trustsCode,
                receivers);
    }
}
