package io.stackgate.server.api.exchange;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.regex.Pattern;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;

/**
 * Keeps the servlet container from taking a body of documents for a form, which is what curl labels it by default. Once
 * the stream has been asked for, the container reads parameters from the query alone.
 */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE + 1)
class RawBodyFilter extends OncePerRequestFilter {
    private static final Pattern TAKES_DOCUMENTS =
            Pattern.compile(".*/api/v1/projects/[^/]+/(environments/[^/]+/apply|compositions/\\w+|fleets/\\w+)");

    static boolean takesDocuments(HttpServletRequest request) {
        return TAKES_DOCUMENTS.matcher(request.getRequestURI()).matches();
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        if (takesDocuments(request) && !RequestBodies.isMultipart(request)) {
            request.getInputStream();
        }
        chain.doFilter(request, response);
    }
}
