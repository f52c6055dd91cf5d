package io.stackgate.server.security;

import io.stackgate.project.roles.Caller;
import io.stackgate.project.roles.Grant;
import io.stackgate.project.roles.Role;
import io.stackgate.project.roles.Scope;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.security.authentication.AbstractAuthenticationToken;
import org.springframework.security.core.authority.AuthorityUtils;

/** The outcome of every way of signing in: a caller, and no credential. */
final class SignedIn extends AbstractAuthenticationToken {
    private static final long serialVersionUID = 1L;

    /** The role of whoever may read every project, and so the metrics and the details of health. */
    static final String MONITOR = "MONITOR";

    private final Caller caller;

    SignedIn(Caller caller) {
        super(
                caller.hasSomewhere(Role.VIEWER, Scope.of(Grant.ANY))
                        ? AuthorityUtils.createAuthorityList("ROLE_" + MONITOR)
                        : List.of());
        this.caller = caller;
        setAuthenticated(true);
    }

    @Override
    public Caller getPrincipal() {
        return caller;
    }

    @Override
    public @Nullable Object getCredentials() {
        return null;
    }

    @Override
    public String getName() {
        return caller.person().name();
    }
}
