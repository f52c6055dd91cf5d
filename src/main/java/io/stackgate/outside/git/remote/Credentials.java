package io.stackgate.outside.git.remote;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * How the service logs in to a remote.
 *
 * @param password a password or access token, for HTTPS
 * @param sshKey the file of a private key, for SSH
 * @param knownHosts the file of trusted host keys; by default the service user's own
 */
public record Credentials(
        @Nullable String username,
        @Nullable String password,
        @Nullable Path sshKey,
        @Nullable String sshKeyPassphrase,
        @Nullable Path knownHosts) {
    public static final Credentials NONE = new Credentials(null, null, null, null, null);

    @Override
    public String toString() {
        return "Credentials[hidden]";
    }
}
