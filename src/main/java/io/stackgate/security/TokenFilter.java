package io.stackgate.security;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.stackgate.project.Caller;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.springframework.http.HttpHeaders;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.core.context.SecurityContext;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.web.filter.OncePerRequestFilter;

/** Signs a request in by its token. Git clients and browsers send it as the password of Basic authentication. */
final class TokenFilter extends OncePerRequestFilter {
    private final Function<String, Optional<Caller>> callers;
    private final boolean acceptsBasic;

    /** A browser repeats a Basic login for any site's requests, so the API must not accept one. */
    TokenFilter(Function<String, Optional<Caller>> callers, boolean acceptsBasic) {
        this.callers = callers;
        this.acceptsBasic = acceptsBasic;
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        token(request).flatMap(callers).ifPresent(caller -> {
            SecurityContext context = SecurityContextHolder.createEmptyContext();
            context.setAuthentication(UsernamePasswordAuthenticationToken.authenticated(caller, null, List.of()));
            SecurityContextHolder.setContext(context);
        });
        chain.doFilter(request, response);
    }

    private Optional<String> token(HttpServletRequest request) {
        String[] header = requireNonNullElse(request.getHeader(HttpHeaders.AUTHORIZATION), "")
                .strip()
                .split(" +", 2);
        if (header.length == 2 && header[0].equalsIgnoreCase("Bearer")) {
            return Optional.of(header[1]);
        }
        return header.length == 2 && header[0].equalsIgnoreCase("Basic") && acceptsBasic
                ? password(header[1])
                : Optional.empty();
    }

    private static Optional<String> password(String encoded) {
        try {
            String[] login = new String(Base64.getDecoder().decode(encoded), UTF_8).split(":", 2);
            return Optional.of(login.length == 2 && !login[1].isEmpty() ? login[1] : login[0]);
        } catch (IllegalArgumentException notBase64) {
            return Optional.empty();
        }
    }
}
