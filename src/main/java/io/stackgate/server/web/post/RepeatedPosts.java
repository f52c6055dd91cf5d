package io.stackgate.server.web.post;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Digest;
import io.stackgate.server.http.Requests;
import io.stackgate.server.security.Draft;
import io.stackgate.server.web.page.Submissions;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.web.servlet.HandlerInterceptor;
import tools.jackson.databind.node.ObjectNode;

/**
 * Leads the second sending of a form to where the first has led, and does nothing again. A form is told from a later one
 * with the same values by its CSRF token, which is masked anew for each page, or by its preview.
 */
final class RepeatedPosts implements HandlerInterceptor {
    private static final String KEY = RepeatedPosts.class.getName();

    private record Sending(Digest form, CompletableFuture<@Nullable Void> ended) {}

    private final ConcurrentMap<Digest, CompletableFuture<@Nullable Void>> underWay = new ConcurrentHashMap<>();
    private final Cache<Digest, String> locations = Caffeine.newBuilder()
            .maximumSize(10_000)
            .expireAfterWrite(Duration.ofMinutes(1))
            .executor(Runnable::run)
            .build();

    @Override
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler)
            throws IOException {
        if (!request.getMethod().equals("POST")
                || Stream.of(Draft.TOKEN, Submissions.PREVIEWED).allMatch(name -> request.getParameter(name) == null)) {
            return true;
        }
        ObjectNode fields = Nodes.object();
        request.getParameterMap().forEach((name, values) -> fields.set(name, Nodes.strings(List.of(values))));
        Sending sending = new Sending(
                Digest.of(Nodes.strings(List.of(Requests.caller().person().id(), request.getRequestURI()))
                        .add(fields)),
                new CompletableFuture<>());
        for (CompletableFuture<?> first; (first = underWay.putIfAbsent(sending.form, sending.ended)) != null; ) {
            first.join();
        }
        String known = locations.getIfPresent(sending.form);
        if (known == null) {
            request.setAttribute(KEY, sending);
            return true;
        }
        end(sending);
        response.sendRedirect(known, HttpServletResponse.SC_SEE_OTHER);
        return false;
    }

    @Override
    public void afterCompletion(
            HttpServletRequest request, HttpServletResponse response, Object handler, @Nullable Exception failure) {
        if (request.getAttribute(KEY) instanceof Sending sending) {
            Optional.ofNullable(response.getHeader(HttpHeaders.LOCATION))
                    .ifPresent(location -> locations.put(sending.form, location));
            end(sending);
        }
    }

    private void end(Sending sending) {
        underWay.remove(sending.form);
        sending.ended.complete(null);
    }
}
