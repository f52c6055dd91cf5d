package io.stackgate.server.web.page;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.server.http.Failures;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.util.ClassUtils;
import org.springframework.web.ErrorResponse;
import org.springframework.web.HttpRequestMethodNotSupportedException;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerExceptionResolver;
import org.springframework.web.servlet.ModelAndView;
import org.springframework.web.servlet.View;
import org.thymeleaf.spring6.view.ThymeleafViewResolver;

/**
 * Answers a page's failure, and any other that a browser meets outside the API, with a page. It renders that itself,
 * since the security filters report their refusals here too, and render nothing.
 */
record ErrorPages(Function<HttpServletRequest, PageContext> contexts, Supplier<ThymeleafViewResolver> views)
        implements HandlerExceptionResolver {
    private static final Logger LOG = LoggerFactory.getLogger(ErrorPages.class);
    private static final Pattern FOR_PROGRAMS = Pattern.compile("/(api|git|actuator|schemas|v3)(/.*)?");

    @Override
    public @Nullable ModelAndView resolveException(
            HttpServletRequest request, HttpServletResponse response, @Nullable Object handler, Exception failure) {
        if (failure instanceof LiveRefresh.Unchanged) {
            response.setStatus(HttpStatus.NO_CONTENT.value());
            return new ModelAndView();
        }
        // A browser is sent to the login page instead, so a 401 is for a program whose token was refused.
        boolean badToken = failure instanceof Problem refused && refused.code() == ErrorCode.UNAUTHENTICATED;
        if (badToken || !wantsPage(request, handler) || response.isCommitted()) {
            return null;
        }
        Problem problem = asProblem(failure);
        ModelAndView answer = page(contexts.apply(request), problem);
        boolean gone = problem.code() == ErrorCode.NOT_FOUND && request.getHeader(LiveRefresh.HEADER) != null;
        response.setStatus(gone ? LiveRefresh.LAST_UPDATE : problem.code().status());
        if (problem.code().isTransient()) {
            response.setHeader(HttpHeaders.RETRY_AFTER, Failures.retryAfter(problem));
        }
        try {
            View view = requireNonNull(views.get().resolveViewName(gone ? "gone" : "problem", Locale.ENGLISH));
            view.render(answer.getModel(), request, response);
            return new ModelAndView();
        } catch (Exception unrendered) {
            LOG.warn("An error page could not be sent: {}", unrendered.toString());
            return null;
        }
    }

    static ModelAndView page(PageContext page, Problem problem) {
        Refusal refusal = Refusal.of(problem);
        return page.still("problem", refusal.title()).addObject("refusal", refusal);
    }

    static Problem behind(HttpStatus status) {
        return switch (status) {
            case NOT_FOUND ->
                Problem.notFound("There is no page at this address. Check it, or start from the projects.");
            case FORBIDDEN ->
                new Problem(
                        ErrorCode.FORBIDDEN,
                        "The form was out of date, so nothing was done. Go back, reload the page and try again.");
            default ->
                status.is4xxClientError()
                        ? Problem.badRequest(
                                "The request cannot be read, or is too large. Go back and check what you entered.")
                        : new Problem(
                                ErrorCode.INTERNAL, "The service failed. The cause is in its log; please report it.");
        };
    }

    private static boolean wantsPage(HttpServletRequest request, @Nullable Object handler) {
        if (handler instanceof HandlerMethod method) {
            return method.getBeanType()
                    .getPackageName()
                    .startsWith(ClassUtils.getPackageName(ErrorPages.class.getPackageName()) + ".");
        }
        return requireNonNullElse(request.getHeader(HttpHeaders.ACCEPT), "").contains(MediaType.TEXT_HTML_VALUE)
                && !FOR_PROGRAMS
                        .matcher(request.getRequestURI()
                                .substring(request.getContextPath().length()))
                        .matches();
    }

    /** The API's words for a wrong route point to its reference, which is no help in a browser. */
    private static Problem asProblem(Exception failure) {
        if (failure instanceof HttpRequestMethodNotSupportedException) {
            return new Problem(
                    ErrorCode.METHOD_NOT_ALLOWED,
                    "This address cannot be used that way. Go back to the page, and use its buttons.");
        }
        return failure instanceof ErrorResponse known && known.getStatusCode().isSameCodeAs(HttpStatus.NOT_FOUND)
                ? behind(HttpStatus.NOT_FOUND)
                : Failures.asProblem(failure);
    }
}
