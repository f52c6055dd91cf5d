package io.stackgate.server.security;

import static java.util.Objects.requireNonNull;

import io.stackgate.project.roles.Caller;
import java.util.Objects;
import org.springframework.security.authentication.AuthenticationProvider;
import org.springframework.security.authentication.BadCredentialsException;
import org.springframework.security.authentication.LockedException;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.core.Authentication;
import org.springframework.security.web.authentication.WebAuthenticationDetails;

/** Checks the login form, as often as the throttle allows. */
record PasswordLogin(LocalUsers users, LoginThrottle throttle) implements AuthenticationProvider {

    @Override
    public Authentication authenticate(Authentication form) {
        String address = ((WebAuthenticationDetails) requireNonNull(form.getDetails())).getRemoteAddress();
        if (!throttle.admits(form.getName(), address)) {
            throw new LockedException("Too many logins have failed.");
        }
        Caller caller = users.withPassword(form.getName(), Objects.toString(form.getCredentials(), ""))
                .orElseThrow(() -> new BadCredentialsException("The name or the password is wrong."));
        throttle.succeeded(form.getName(), address);
        return new SignedIn(caller);
    }

    @Override
    public boolean supports(Class<?> type) {
        return type == UsernamePasswordAuthenticationToken.class;
    }
}
