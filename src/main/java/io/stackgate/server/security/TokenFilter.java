package io.stackgate.server.security;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.problem.Problem;
import io.stackgate.project.roles.Caller;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Base64;
import java.util.Optional;
import java.util.function.Function;
import org.springframework.http.HttpHeaders;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.core.context.SecurityContextImpl;
import org.springframework.web.filter.OncePerRequestFilter;

/** Signs a request in by its token. Git clients send it as the password of Basic authentication. */
final class TokenFilter extends OncePerRequestFilter {
    private static final String REFUSAL = TokenFilter.class.getName() + ".refusal";

    private final Function<String, Optional<Caller>> callers;
    private final boolean acceptsBasic;

    /** A browser repeats a Basic login for any site's requests, so only Git's routes may accept one. */
    TokenFilter(Function<String, Optional<Caller>> callers, boolean acceptsBasic) {
        this.callers = callers;
        this.acceptsBasic = acceptsBasic;
    }

    static boolean hasBearer(HttpServletRequest request) {
        return authorization(request)[0].equalsIgnoreCase("Bearer");
    }

    /** Why the request's token was not accepted, if there is more to say than that it is unknown. */
    static Optional<Problem> refusal(HttpServletRequest request) {
        return Optional.ofNullable((Problem) request.getAttribute(REFUSAL));
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        try {
            token(request)
                    .flatMap(callers)
                    .ifPresent(
                            caller -> SecurityContextHolder.setContext(new SecurityContextImpl(new SignedIn(caller))));
        } catch (Problem refusal) {
            request.setAttribute(REFUSAL, refusal);
        }
        chain.doFilter(request, response);
    }

    private Optional<String> token(HttpServletRequest request) {
        String[] header = authorization(request);
        if (header.length == 2 && header[0].equalsIgnoreCase("Bearer")) {
            return Optional.of(header[1]);
        }
        return header.length == 2 && header[0].equalsIgnoreCase("Basic") && acceptsBasic
                ? password(header[1])
                : Optional.empty();
    }

    private static String[] authorization(HttpServletRequest request) {
        return requireNonNullElse(request.getHeader(HttpHeaders.AUTHORIZATION), "")
                .strip()
                .split(" +", 2);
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
