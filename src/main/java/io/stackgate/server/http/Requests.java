package io.stackgate.server.http;

import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.project.roles.Caller;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.web.servlet.HandlerMapping;

/** What the API and the pages both read off a request. */
public final class Requests {
    private Requests() {}

    public static Optional<Caller> signedIn() {
        Authentication login = SecurityContextHolder.getContext().getAuthentication();
        return login != null && login.getPrincipal() instanceof Caller caller ? Optional.of(caller) : Optional.empty();
    }

    public static Caller caller() {
        return signedIn().orElseThrow(() -> new Problem(ErrorCode.UNAUTHENTICATED, "Sign in first."));
    }

    /** Empty if the route has no such variable. */
    public static String pathVariable(HttpServletRequest request, String name) {
        return request.getAttribute(HandlerMapping.URI_TEMPLATE_VARIABLES_ATTRIBUTE) instanceof Map<?, ?> variables
                ? Objects.toString(variables.get(name), "")
                : "";
    }

    /** Spring would split a single value at its commas, but a file's name may have one. */
    public static List<String> repeated(HttpServletRequest request, String name) {
        return List.of(requireNonNullElse(request.getParameterValues(name), new String[0]));
    }
}
