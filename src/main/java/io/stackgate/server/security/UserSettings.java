package io.stackgate.server.security;

import io.stackgate.project.roles.Grant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** The local users, by name. */
@ConfigurationProperties("stackgate")
record UserSettings(@DefaultValue Map<String, User> users) {

    /**
     * One user.
     *
     * @param token a bearer token, in clear or as {@code sha256:<hex>}
     * @param password a bcrypt hash, for the login form
     * @param email for the commits that they author
     * @param identities who they are at each issuer: the value of its person claim, by the issuer's name
     * @param job whether this is a CI job or another program, and so not someone who also signs in through an issuer
     */
    record User(
            @Nullable String token,
            @Nullable String password,
            @DefaultValue List<Grant> roles,
            @DefaultValue Set<String> groups,
            @Nullable String email,
            @DefaultValue Map<String, String> identities,
            boolean job) {
        @Override
        public String toString() {
            return "User[hidden]";
        }
    }
}
