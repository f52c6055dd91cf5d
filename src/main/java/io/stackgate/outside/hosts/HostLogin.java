package io.stackgate.outside.hosts;

import java.util.Optional;

/** Where the token for a Git host comes from. */
public interface HostLogin {
    /** Asked for each request, so that it can be renewed while the service runs. */
    String token();

    /** The ID or the client ID of the GitHub App whose token it is. Such a token belongs to no user. */
    default Optional<String> appId() {
        return Optional.empty();
    }

    /** The host has answered 401 to the token. */
    default void refused() {}
}
