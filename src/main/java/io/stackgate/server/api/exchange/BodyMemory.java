package io.stackgate.server.api.exchange;

import static java.util.Objects.requireNonNull;

import io.stackgate.base.problem.Problem;
import io.stackgate.project.AdmissionBudget;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.context.annotation.Lazy;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;
import org.springframework.web.servlet.HandlerExceptionResolver;

/** Gives each request its claim on the admission budget, so that a large body is refused before it is read. */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE + 2)
class BodyMemory extends OncePerRequestFilter {

    /** A body is held as it was sent, and once more encoded or decoded. */
    static final int HELD = 3;

    private static final String CLAIM = BodyMemory.class.getName();

    private final HandlerExceptionResolver problems;
    private final AdmissionBudget budget;

    BodyMemory(@Lazy @Qualifier("handlerExceptionResolver") HandlerExceptionResolver problems, AdmissionBudget budget) {
        this.problems = problems;
        this.budget = budget;
    }

    /** Makes room until the request ends for more bytes of its body, each of which will take {@code weight} bytes of memory. */
    static void claim(HttpServletRequest request, long bytes, int weight) {
        ((AdmissionBudget.Claim) requireNonNull(request.getAttribute(CLAIM))).add(bytes, bytes * weight);
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        try (AdmissionBudget.Claim form = budget.open(AdmissionBudget.Share.FORMS, Duration.ZERO);
                AdmissionBudget.Claim body = budget.open(AdmissionBudget.Share.BODIES, Duration.ZERO)) {
            try {
                if (Forms.isForm(request)) {
                    form.add(Forms.length(request), 2L * HELD * Forms.length(request));
                    Forms.parameters(request);
                }
            } catch (Problem refusal) {
                problems.resolveException(request, response, null, refusal);
                return;
            }
            request.setAttribute(CLAIM, body);
            chain.doFilter(request, response);
        }
    }
}
