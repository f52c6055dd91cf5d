package io.stackgate.outside.git.remote;

import static java.util.Objects.requireNonNullElseGet;

import io.stackgate.outside.hosts.GitHubApp;
import io.stackgate.outside.hosts.HostKind;
import io.stackgate.outside.hosts.HostLogin;
import io.stackgate.outside.transfer.SecretFile;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How the service logs in to a remote.
 *
 * @param password a password or access token, for HTTPS
 * @param passwordFile the same in a file, which is read for each use
 * @param sshKey the file of a private key, for SSH
 * @param knownHosts the file of trusted host keys; by default the service user's own
 */
public record Credentials(
        @Nullable String username,
        @Nullable String password,
        @Nullable Path passwordFile,
        @Nullable App githubApp,
        @Nullable Path sshKey,
        @Nullable String sshKeyPassphrase,
        @Nullable Path knownHosts) {
    public static final Credentials NONE = login(null, null);

    /** {@code apiUrl} is needed only where it does not follow from the remote's address. */
    public record App(
            String id, Path privateKeyFile, @Nullable URI apiUrl) {
        public App {
            if (id == null || privateKeyFile == null) {
                throw new IllegalArgumentException("A GitHub App needs its id and its private-key-file.");
            }
        }
    }

    public Credentials {
        if (Stream.of(password == null || password.isEmpty() ? null : password, passwordFile, githubApp)
                        .filter(Objects::nonNull)
                        .count()
                > 1) {
            throw new IllegalArgumentException("Give only one of password, password-file and github-app.");
        }
    }

    public static Credentials login(@Nullable String username, @Nullable String password) {
        return new Credentials(username, password, null, null, null, null, null);
    }

    /** What gives the password for a repository each time that it is needed. */
    public Optional<HostLogin> tokenFor(RemoteUrl repository) {
        if (githubApp != null) {
            URI api = requireNonNullElseGet(githubApp.apiUrl, () -> HostKind.GITHUB.apiOf(repository.page()));
            return Optional.of(
                    new GitHubApp(api, repository.path(), githubApp.id, githubApp.privateKeyFile, Clock.systemUTC()));
        }
        Path file = passwordFile;
        String fixed = password;
        return file != null
                ? Optional.of(() -> SecretFile.read(file))
                : fixed != null ? Optional.of(() -> fixed) : Optional.empty();
    }

    @Override
    public String toString() {
        return "Credentials[hidden]";
    }
}
