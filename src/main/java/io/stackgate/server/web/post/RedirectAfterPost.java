package io.stackgate.server.web.post;

import io.stackgate.server.security.Draft;
import io.stackgate.server.web.page.FormValues;
import io.stackgate.server.web.page.PageContext;
import io.stackgate.server.web.page.PageLayout;
import io.stackgate.server.web.page.Refusal;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.ModelAndView;

/** Sends a browser on to a page that shows its preview or refusal, so that its history holds nothing to resubmit. */
final class RedirectAfterPost implements HandlerInterceptor {
    @Override
    public void postHandle(
            HttpServletRequest request, HttpServletResponse response, Object handler, @Nullable ModelAndView answer) {
        if (answer == null
                || !FormValues.becomeADraft(request)
                || !(answer.getModel().get("frame") instanceof PageLayout frame)) {
            return;
        }
        Draft draft = Draft.of(
                request, answer.getModel().get("refusal") instanceof Refusal refusal ? refusal.problem() : null);
        String page = frame.pulse() != null
                ? draft.keep(request.getSession(), frame.pulse().url())
                : draft.keep(
                                request.getSession(),
                                Objects.toString(answer.getModel().get("target"), request.getRequestURI()))
                        + "#outcome";
        answer.clear();
        answer.setStatus(null);
        answer.setView(PageContext.redirect(page).getView());
    }
}
