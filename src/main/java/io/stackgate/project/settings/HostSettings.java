package io.stackgate.project.settings;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import io.stackgate.base.problem.Problem;
import io.stackgate.outside.git.remote.Credentials;
import io.stackgate.outside.git.remote.RemoteUrl;
import io.stackgate.outside.hosts.GitHost;
import io.stackgate.outside.hosts.HostKind;
import io.stackgate.outside.hosts.HostLogin;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/**
 * The API of a project's Git host, for previews and commit statuses.
 *
 * @param apiUrl needed only where it does not follow from the remote's address, and {@code repository} likewise
 * @param credentials by default the project's own
 */
public record HostSettings(
        HostKind type,
        @Nullable URI apiUrl,
        @Nullable String repository,
        @Nullable Credentials credentials) {
    public GitHost open(ProjectSettings project) {
        RemoteUrl remote = RemoteUrl.parse(project.mirrored()
                .orElseThrow(
                        () -> Problem.invalid("A hosted project has no Git host. Remove host, or give it a remote.")));
        if (type == null || remote.isLocal()) {
            throw Problem.invalid("host needs a type, and a remote that is on that host.");
        }
        HostLogin login = requireNonNullElse(credentials, project.credentials())
                .tokenFor(remote)
                .orElseThrow(() -> Problem.invalid("The host's API needs a token. Give it in host.credentials."));
        return type.open(
                requireNonNullElseGet(apiUrl, () -> type.apiOf(remote.page())),
                requireNonNullElseGet(repository, remote::path),
                login);
    }
}
