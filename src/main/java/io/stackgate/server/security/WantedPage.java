package io.stackgate.server.security;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpSession;
import java.util.Objects;
import java.util.regex.Pattern;

/**
 * Where to go after login. Spring's request cache would keep all of a stranger's headers in memory, and would return
 * to an htmx fragment rather than to the page that showed it.
 */
final class WantedPage {
    private static final String KEY = WantedPage.class.getName();

    /** A path on this site: a browser takes what starts with two slashes, of either kind, for another host. */
    private static final Pattern LOCAL = Pattern.compile("/(?![/\\\\])[!-~]{0,2000}");

    private WantedPage() {}

    static void remember(HttpServletRequest request) {
        String shown = request.getHeader("HX-Current-URL");
        String query = request.getQueryString();
        String page = shown != null
                ? shown.replaceFirst("^https?://[^/]*", "")
                : request.getMethod().equals("GET") ? request.getRequestURI() + (query == null ? "" : "?" + query) : "";
        if (isLocal(page)) {
            request.getSession().setAttribute(KEY, page);
        }
    }

    static boolean isLocal(String page) {
        return LOCAL.matcher(page).matches();
    }

    static String take(HttpServletRequest request) {
        HttpSession session = request.getSession();
        Object page = session.getAttribute(KEY);
        session.removeAttribute(KEY);
        return Objects.toString(page, request.getContextPath() + "/");
    }
}
