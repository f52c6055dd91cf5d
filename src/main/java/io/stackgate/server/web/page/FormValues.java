package io.stackgate.server.web.page;

import io.stackgate.base.problem.Problem;
import io.stackgate.server.http.Requests;
import io.stackgate.server.security.Draft;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The fields of a request: its own parameters, over those of the draft that it names. Templates know it as {@code typed}. */
public final class FormValues {
    private final HttpServletRequest request;
    private final Optional<Draft> draft;

    FormValues(HttpServletRequest request) {
        this.request = request;
        // A form that is sent says all itself: a box that is no longer ticked must not be filled in from a draft.
        draft = isPost(request) ? Optional.empty() : Draft.namedBy(request);
    }

    /** Whether an answer that is no redirect will be shown by another request. A client with a token has no session for that. */
    public static boolean becomeADraft(HttpServletRequest request) {
        return isPost(request) && request.getParameter(Draft.TOKEN) != null && request.getSession(false) != null;
    }

    /** Null if it is missing, or if a form has sent it empty. */
    public @Nullable String get(String name) {
        String value = verbatim(name).strip();
        return value.isEmpty() ? null : value;
    }

    /** A browser sends CRLF whatever was typed. */
    public String verbatim(String name) {
        return all(name).stream().findFirst().orElse("").replace("\r\n", "\n");
    }

    /** Each line of each of its values. */
    public List<String> lines(String name) {
        return all(name).stream()
                .flatMap(String::lines)
                .map(String::strip)
                .filter(value -> !value.isEmpty())
                .distinct()
                .toList();
    }

    /** Whether a form has been sent, now or before. */
    public boolean areSent() {
        return arePosted() || draft.isPresent();
    }

    boolean arePosted() {
        return isPost(request);
    }

    boolean becomeADraft() {
        return becomeADraft(request);
    }

    Optional<Problem> refusal() {
        return draft.map(Draft::refusal);
    }

    Stream<String> names() {
        return Stream.concat(
                        request.getParameterMap().keySet().stream(),
                        draft.stream().flatMap(kept -> kept.fields().keySet().stream()))
                .distinct();
    }

    private List<String> all(String name) {
        List<String> own = Requests.repeated(request, name);
        return own.isEmpty() ? draft.map(kept -> kept.fields().get(name)).orElse(own) : own;
    }

    private static boolean isPost(HttpServletRequest request) {
        return request.getMethod().equals("POST");
    }
}
