package io.stackgate.server.security;

import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Optional;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.HandlerExceptionResolver;

/** Turns a request away in the form that its client understands. */
@Component
record Refusals(@Qualifier("handlerExceptionResolver") HandlerExceptionResolver problems, InterruptedForms forms) {

    void send(HttpServletRequest request, HttpServletResponse response, Problem problem) {
        problems.resolveException(request, response, null, problem);
    }

    void askForBearer(HttpServletRequest request, HttpServletResponse response) {
        challenge(request, response, "Bearer", "Send a valid token in the header 'Authorization: Bearer <token>'.");
    }

    void askForBasic(HttpServletRequest request, HttpServletResponse response) {
        challenge(request, response, "Basic", "Log in with any user name, and a valid token as the password.");
    }

    /** htmx would follow a redirect unseen, and put the login page into the fragment's place. */
    void askForLogin(HttpServletRequest request, HttpServletResponse response) throws IOException {
        String login = request.getContextPath() + "/login";
        if (isHtmx(request)) {
            if (request.getHeader("HX-Current-URL") != null) {
                WantedPage.remember(request);
            }
            response.setHeader("HX-Redirect", login);
            askForBearer(request, response);
        } else if (wantsHtml(request)) {
            WantedPage.remember(request);
            forms.hold(request);
            response.sendRedirect(login);
        } else {
            askForBearer(request, response);
        }
    }

    /** A form that outlived its session has no valid CSRF token either, and its user needs only to sign in again. */
    void refuseForm(HttpServletRequest request, HttpServletResponse response) throws IOException {
        if (!(SecurityContextHolder.getContext().getAuthentication() instanceof SignedIn)) {
            askForLogin(request, response);
        } else if (wantsHtml(request)) {
            // A second tab's login form is out of date once the first has signed in.
            Optional<String> onward = request.getServletPath().equals("/login")
                    ? Optional.of(WantedPage.take(request))
                    : forms.handBack(request);
            if (onward.isPresent()) {
                response.sendRedirect(onward.get());
            } else {
                response.sendError(ErrorCode.FORBIDDEN.status());
            }
        } else {
            send(
                    request,
                    response,
                    new Problem(
                            ErrorCode.FORBIDDEN,
                            "The form's CSRF token is missing or out of date. Reload the page and try again."));
        }
    }

    private void challenge(HttpServletRequest request, HttpServletResponse response, String scheme, String advice) {
        Problem problem = TokenFilter.refusal(request).orElseGet(() -> new Problem(ErrorCode.UNAUTHENTICATED, advice));
        if (problem.code() == ErrorCode.UNAUTHENTICATED) {
            response.setHeader(HttpHeaders.WWW_AUTHENTICATE, scheme + " realm=\"Stackgate\"");
        }
        send(request, response, problem);
    }

    private static boolean isHtmx(HttpServletRequest request) {
        return request.getHeader("HX-Request") != null;
    }

    private static boolean wantsHtml(HttpServletRequest request) {
        return requireNonNullElse(request.getHeader(HttpHeaders.ACCEPT), "").contains(MediaType.TEXT_HTML_VALUE);
    }
}
