package io.stackgate.server.security;

import jakarta.servlet.http.HttpSession;
import jakarta.servlet.http.HttpSessionAttributeListener;
import jakarta.servlet.http.HttpSessionBindingEvent;
import jakarta.servlet.http.HttpSessionEvent;
import jakarta.servlet.http.HttpSessionListener;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import org.springframework.security.web.context.HttpSessionSecurityContextRepository;
import org.springframework.stereotype.Component;

/**
 * Anyone who opens the login page gets a session, so the oldest of those that nobody has signed in to make room for new
 * ones. The container's own bound would count signed-in sessions too, and refuse every login once it is reached.
 */
@Component
final class AnonymousSessions implements HttpSessionListener, HttpSessionAttributeListener {
    static final int MOST = 5000;

    private final Set<HttpSession> oldestFirst = new LinkedHashSet<>();

    @Override
    public void sessionCreated(HttpSessionEvent event) {
        try {
            add(event.getSession()).ifPresent(HttpSession::invalidate);
        } catch (IllegalStateException ended) {
            // Its time ran out at this very moment.
        }
    }

    @Override
    public void sessionDestroyed(HttpSessionEvent event) {
        remove(event.getSession());
    }

    @Override
    public void attributeAdded(HttpSessionBindingEvent event) {
        if (event.getName().equals(HttpSessionSecurityContextRepository.SPRING_SECURITY_CONTEXT_KEY)) {
            remove(event.getSession());
        }
    }

    /** Returns the one that has to go. */
    private synchronized Optional<HttpSession> add(HttpSession session) {
        oldestFirst.add(session);
        return oldestFirst.size() > MOST
                ? oldestFirst.stream().findFirst().filter(oldestFirst::remove)
                : Optional.empty();
    }

    private synchronized void remove(HttpSession session) {
        oldestFirst.remove(session);
    }
}
