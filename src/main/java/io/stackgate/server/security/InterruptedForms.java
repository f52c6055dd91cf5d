package io.stackgate.server.security;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpSession;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;

/** Leads a form that has outlived its session back to its page, with what was typed. It has to be sent again from there. */
@Component
final class InterruptedForms {
    private static final String KEY = InterruptedForms.class.getName();

    /** Anyone can send a form, so those who have not signed in share this much. */
    private static final int MOST_CHARACTERS = 8 << 20;

    private record Interrupted(String page, Draft draft) {}

    private final Cache<UUID, Interrupted> held = Caffeine.newBuilder()
            .maximumWeight(MOST_CHARACTERS)
            .weigher((UUID id, Interrupted form) -> form.page.length() + form.draft.size())
            .expireAfterWrite(Duration.ofHours(1))
            .executor(Runnable::run)
            .build();

    /** Until the browser has signed in. */
    void hold(HttpServletRequest request) {
        read(request).ifPresent(form -> {
            UUID id = UUID.randomUUID();
            held.put(id, form);
            request.getSession().setAttribute(KEY, id);
        });
    }

    /** Where the form that was held is shown. */
    Optional<String> release(HttpSession session) {
        return Optional.ofNullable((UUID) session.getAttribute(KEY))
                .map(held.asMap()::remove)
                .map(form -> form.draft.keep(session, form.page));
    }

    /** The same at once, for a browser that has signed in again in another tab. */
    Optional<String> handBack(HttpServletRequest request) {
        return read(request).map(form -> form.draft.keep(request.getSession(), form.page));
    }

    /** Only from a page of this site, so that no other can fill a form in. */
    private static Optional<Interrupted> read(HttpServletRequest request) {
        Problem why = new Problem(
                ErrorCode.UNAUTHENTICATED,
                "The form was from a session that has ended. What you typed is still here: check it, and send it again.");
        return Optional.ofNullable(request.getHeader(HttpHeaders.REFERER))
                .filter(unused -> request.getMethod().equals("POST")
                        && request.getServletPath().startsWith("/projects/"))
                .flatMap(referer -> pageOf(referer, request))
                .map(page -> new Interrupted(page, Draft.of(request, why)));
    }

    private static Optional<String> pageOf(String referer, HttpServletRequest request) {
        String site = request.getRequestURL().toString().replaceFirst("(?<=[^:/])/.*", "");
        return Optional.of(referer)
                .filter(url -> url.startsWith(site))
                .map(url -> url.substring(site.length()))
                .filter(WantedPage::isLocal);
    }
}
