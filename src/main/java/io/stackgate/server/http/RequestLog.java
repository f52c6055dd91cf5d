package io.stackgate.server.http;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;
import org.slf4j.event.Level;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;

/** Gives each request an id, which is in its reply and in all that it logs, and logs how it ended. */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE)
class RequestLog extends OncePerRequestFilter {
    /** Operators set its level by this name. */
    private static final Logger LOG = LoggerFactory.getLogger("io.stackgate.http.RequestLog");

    private static final String HEADER = "X-Request-Id";

    /** A proxy's or a CI job's own id is kept, unless it could disturb a log line or a header. */
    private static final Pattern USABLE = Pattern.compile("[\\w.:-]{1,64}");

    private static final Set<String> READS = Set.of("GET", "HEAD");

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        String given = request.getHeader(HEADER);
        String id = given != null && USABLE.matcher(given).matches()
                ? given
                : HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
        response.setHeader(HEADER, id);
        long start = System.nanoTime();
        try (MDC.MDCCloseable unused = MDC.putCloseable("requestId", id)) {
            chain.doFilter(request, response);
            log(
                    request,
                    response.getStatus(),
                    Duration.ofNanos(System.nanoTime() - start).toMillis());
        }
    }

    /** Probes and pages that update themselves would drown the rest. The query is left out, since it holds users' text. */
    private static void log(HttpServletRequest request, int status, long millis) {
        String method = request.getMethod();
        String path = request.getRequestURI();
        LOG.atLevel(READS.contains(method) && status < 500 ? Level.DEBUG : Level.INFO)
                .addKeyValue("method", method)
                .addKeyValue("path", path)
                .addKeyValue("status", status)
                .addKeyValue("millis", millis)
                .log("{} {} answered {} in {} ms", method, path, status, millis);
    }
}
