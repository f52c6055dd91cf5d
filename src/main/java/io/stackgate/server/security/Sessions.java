package io.stackgate.server.security;

import io.stackgate.project.settings.BadSetting;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpSession;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.convert.DurationStyle;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.context.SecurityContext;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.core.context.SecurityContextImpl;
import org.springframework.security.web.context.HttpSessionSecurityContextRepository;
import org.springframework.security.web.context.SecurityContextRepository;
import org.springframework.stereotype.Component;

/** Begins a browser's session, and ends it when its time is up. */
@Component
final class Sessions {
    private static final String ENDS = Sessions.class.getName() + ".ends";

    private final SecurityContextRepository contexts = new HttpSessionSecurityContextRepository();
    private final Duration lifetime;
    private final InterruptedForms forms;
    private final Clock clock;

    Sessions(@Value("${stackgate.session-lifetime:12h}") String lifetime, InterruptedForms forms, Clock clock) {
        this.forms = forms;
        this.lifetime = parse(lifetime);
        this.clock = clock;
    }

    /** Spring Security has given the session a new id by now. */
    void begin(HttpServletRequest request, HttpServletResponse response, Authentication login) throws IOException {
        if (login.getPrincipal() instanceof OidcLogin.User user) {
            SecurityContext context = new SecurityContextImpl(new SignedIn(user.caller()));
            SecurityContextHolder.setContext(context);
            contexts.saveContext(context, request, response);
        }
        request.getSession().setAttribute(ENDS, clock.instant().plus(lifetime));
        String wanted = WantedPage.take(request);
        response.sendRedirect(forms.release(request.getSession()).orElse(wanted));
    }

    /** A page that updates itself is never idle, and would keep roles that the provider has since taken away. */
    void endIfOld(ServletRequest request, ServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        HttpSession session = ((HttpServletRequest) request).getSession(false);
        try {
            if (session != null
                    && session.getAttribute(ENDS) instanceof Instant end
                    && !clock.instant().isBefore(end)) {
                session.invalidate();
            }
        } catch (IllegalStateException ended) {
            // Another request of the same page was first.
        }
        chain.doFilter(request, response);
    }

    private static Duration parse(String lifetime) {
        if (!lifetime.matches("[1-9]\\d{0,5}[smhd]")) {
            throw new BadSetting("stackgate.session-lifetime", "Give a time such as 30m, 12h or 7d.");
        }
        return DurationStyle.SIMPLE.parse(lifetime);
    }
}
