package io.stackgate.outside.hosts;

import java.net.URI;
import java.time.Clock;
import java.util.Locale;

/** The Git hosts whose APIs the service speaks. */
public enum HostKind {
    GITHUB,
    GITLAB,
    GITEA,
    FORGEJO;

    /**
     * The usual root of the API, from a repository's page such as https://github.com/team/shop. For a GitLab that is installed below a
     * path it is wrong, since that path cannot be told from a group.
     */
    public URI apiOf(URI repositoryPage) {
        HostApi.requireWeb(repositoryPage);
        String host = repositoryPage.getHost().toLowerCase(Locale.ROOT);
        String origin = repositoryPage.getScheme() + "://" + host
                + (repositoryPage.getPort() < 0 ? "" : ":" + repositoryPage.getPort());
        return URI.create(
                switch (this) {
                    case GITHUB ->
                        host.matches("(www\\.)?github\\.com|.+\\.ghe\\.com")
                                ? "https://api." + host.replaceFirst("^www\\.", "")
                                : origin + "/api/v3";
                    case GITLAB -> origin + "/api/v4";
                    case GITEA, FORGEJO ->
                        origin + repositoryPage.getRawPath().replaceFirst("(/[^/]+){0,2}/?$", "") + "/api/v1";
                });
    }

    /**
     * Sends no request. Keep the result, since it remembers how long the host wants to be left alone.
     *
     * @param repository a path such as team/shop, or on GitLab group/sub/shop
     */
    public GitHost open(URI api, String repository, HostLogin login) {
        return open(api, repository, login, Clock.systemUTC());
    }

    GitHost open(URI api, String repository, HostLogin login, Clock clock) {
        return switch (this) {
            case GITHUB -> new GitHubHost(api, repository, login, clock);
            case GITLAB -> new GitLabHost(api, repository, login, clock);
            case GITEA -> new GiteaHost("Gitea", api, repository, login, clock);
            case FORGEJO -> new GiteaHost("Forgejo", api, repository, login, clock);
        };
    }
}
