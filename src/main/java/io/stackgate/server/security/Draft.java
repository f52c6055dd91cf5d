package io.stackgate.server.security;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import io.stackgate.base.problem.Problem;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpSession;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.web.util.UriComponentsBuilder;
import org.springframework.web.util.WebUtils;

/**
 * What a browser has sent with a form, kept in its session so that a page can show it again. It is never acted on.
 *
 * @param refusal why nothing came of it; null for a form that only asked for a preview
 */
public record Draft(
        Map<String, List<String>> fields, @Nullable Problem refusal) {
    /** The query parameter that names one. */
    public static final String PARAMETER = "draft";

    /** The field with the CSRF token. */
    public static final String TOKEN = "_csrf";

    private static final String KEY = Draft.class.getName();
    private static final int MOST = 20;
    private static final int MOST_CHARACTERS = 4 << 20;

    private record Kept(String id, Draft draft) {}

    /** Newest first. */
    private record Latest(List<Kept> all) {}

    public static Draft of(HttpServletRequest request, @Nullable Problem refusal) {
        return new Draft(
                request.getParameterMap().entrySet().stream()
                        .filter(field -> !field.getKey().equals(TOKEN))
                        .collect(toMap(Map.Entry::getKey, field -> List.of(field.getValue()))),
                refusal);
    }

    /** The one that the request names, if its session still has that. */
    public static Optional<Draft> namedBy(HttpServletRequest request) {
        // Asking for a parameter would read the body too, which an error page must not.
        String query = requireNonNullElse(request.getQueryString(), "");
        return Stream.ofNullable(request.getSession(false))
                .flatMap(Draft::latestOf)
                .filter(kept -> query.contains(PARAMETER + "=" + kept.id))
                .map(Kept::draft)
                .findFirst();
    }

    /** Returns the address at which the page shows it. The oldest ones make room. */
    public String keep(HttpSession session, String page) {
        String id = UUID.randomUUID().toString();
        synchronized (WebUtils.getSessionMutex(session)) {
            List<Kept> all = new ArrayList<>(List.of(new Kept(id, this)));
            latestOf(session).limit(MOST - 1).forEach(all::add);
            while (all.size() > 1
                    && all.stream().mapToInt(kept -> kept.draft.size()).sum() > MOST_CHARACTERS) {
                all.remove(all.size() - 1);
            }
            session.setAttribute(KEY, new Latest(all));
        }
        return UriComponentsBuilder.fromUriString(page)
                .replaceQueryParam(PARAMETER, id)
                .build()
                .toUriString();
    }

    /** In characters, with an allowance for what holds each value. */
    int size() {
        return 256
                + fields.entrySet().stream()
                        .mapToInt(field -> field.getKey().length()
                                + field.getValue().stream()
                                        .mapToInt(value -> 64 + value.length())
                                        .sum())
                        .sum();
    }

    private static Stream<Kept> latestOf(HttpSession session) {
        return session.getAttribute(KEY) instanceof Latest latest ? latest.all.stream() : Stream.empty();
    }
}
