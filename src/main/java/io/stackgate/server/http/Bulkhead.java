package io.stackgate.server.http;

import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.project.Projects;
import io.stackgate.project.roles.Caller;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.security.autoconfigure.web.servlet.SecurityFilterProperties;
import org.springframework.context.annotation.Lazy;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;
import org.springframework.util.function.SingletonSupplier;
import org.springframework.web.filter.OncePerRequestFilter;
import org.springframework.web.servlet.HandlerExceptionResolver;

/**
 * Keeps a project whose remote hangs, or whose clients are too many, from taking all of the server's threads. It comes
 * after sign-in, so only callers who have a role in a project count against that project.
 */
@Component
@Order(SecurityFilterProperties.DEFAULT_FILTER_ORDER + 1)
class Bulkhead extends OncePerRequestFilter {
    private static final Pattern PROJECT = Pattern.compile("/(?:api/v1/)?projects/([^/]+)|/git/([^/]+)\\.git/");

    /** Waiting for a Run may rightly take an hour, so it neither uses up a project's share nor depends on it. */
    private static final Pattern WAITS = Pattern.compile("(?:^|&)wait=0*[1-9]");

    private sealed interface Party {}

    private record InProject(String name, boolean waiting) implements Party {}

    private record Elsewhere(boolean signedIn) implements Party {}

    /** Filters are made while the server starts, which is too early to open the projects. */
    private final SingletonSupplier<Projects> projects;

    private final HandlerExceptionResolver problems;
    private final FairShares<Party> shares;

    /** A tenth of the threads is never given out. Those answer the probes, sign callers in, and refuse. */
    Bulkhead(
            ObjectProvider<Projects> projects,
            @Lazy @Qualifier("handlerExceptionResolver") HandlerExceptionResolver problems,
            @Value("${server.tomcat.threads.max}") int threads) {
        this.projects = SingletonSupplier.of(projects::getObject);
        this.problems = problems;
        shares = new FairShares<>(threads - threads / 10);
    }

    @Override
    protected boolean shouldNotFilter(HttpServletRequest request) {
        return request.getServletPath().startsWith("/actuator/health/");
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        Party party = partyOf(request);
        if (!shares.take(party)) {
            refuse(party, request, response);
            return;
        }
        try {
            chain.doFilter(request, response);
        } finally {
            shares.release(party);
        }
    }

    /** The path is the decoded one, so that each project has one spelling. */
    private Party partyOf(HttpServletRequest request) {
        Caller caller = Requests.signedIn().orElse(null);
        if (caller == null) {
            return new Elsewhere(false);
        }
        Matcher path = PROJECT.matcher(request.getServletPath());
        String name = path.lookingAt() ? requireNonNullElse(path.group(1), path.group(2)) : null;
        if (name == null || !projects.obtain().isVisible(name, caller)) {
            return new Elsewhere(true);
        }
        String query = request.getQueryString();
        return new InProject(name, query != null && WAITS.matcher(query).find());
    }

    private void refuse(Party party, HttpServletRequest request, HttpServletResponse response) throws IOException {
        String whose = party instanceof InProject project ? "The project '" + project.name() + "'" : "The service";
        Problem busy = new Problem(
                ErrorCode.BUSY, whose + " has too many requests under way. Nothing was done; try again shortly.");
        if (request.getServletPath().startsWith("/git/")) {
            // The git client shows a failure's body only if it is plain text.
            response.setStatus(busy.code().status());
            response.setHeader(HttpHeaders.RETRY_AFTER, Failures.RETRY_SECONDS);
            response.setContentType("text/plain;charset=UTF-8");
            response.getWriter().println(busy.detail());
        } else {
            problems.resolveException(request, response, null, busy);
        }
    }
}
