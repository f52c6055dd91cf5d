package io.stackgate.project;

import io.stackgate.base.problem.Problem;
import io.stackgate.outside.git.remote.Credentials;
import io.stackgate.outside.git.remote.Remote;
import io.stackgate.outside.git.remote.RemoteUrl;
import io.stackgate.project.settings.ProjectSettings;
import io.stackgate.project.settings.Settings;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;

/** The repositories beside its own from which a project may take templates. */
final class TemplateRepositories {
    private record Login(RemoteUrl url, Credentials credentials) {}

    private final String project;
    private final List<RemoteUrl> allowed;
    private final List<Login> logins;
    private final Duration timeout;

    TemplateRepositories(String project, ProjectSettings settings) {
        this.project = project;
        allowed = settings.templateRepositories().stream().map(RemoteUrl::parse).toList();
        logins = settings.templateCredentials().stream()
                .map(login -> new Login(RemoteUrl.parse(login.url()), login.credentials()))
                .toList();
        timeout = settings.timeout();
    }

    Remote open(String repository) {
        RemoteUrl url = RemoteUrl.parse(repository);
        if (allowed.stream().noneMatch(url::isWithin)) {
            throw Problem.invalid(
                    "The project may not read the repository %s. Use '.' for its own, or have an admin add this one to %s.template-repositories."
                            .formatted(url, Settings.prefixOf(project)));
        }
        Credentials credentials = logins.stream()
                .filter(login -> url.isWithin(login.url))
                .max(Comparator.comparingInt(login -> login.url.toString().length()))
                .map(Login::credentials)
                .orElse(Credentials.NONE);
        return Remote.at(url, credentials, timeout);
    }
}
