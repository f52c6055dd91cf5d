package io.stackgate.server.api.exchange;

import static java.util.Objects.requireNonNull;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.context.annotation.Lazy;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;
import org.springframework.web.servlet.HandlerExceptionResolver;

/**
 * Bounds the memory that the bodies of all requests in flight take, by refusing a large one before it is read. The
 * container reads a form before anyone has signed in, so forms have a smaller budget of their own.
 */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE + 2)
class BodyMemory extends OncePerRequestFilter {
    /** Bodies up to this size are never refused. The number of threads bounds what they take. */
    static final int SMALL = 16 << 10;

    /** A body is held as it was sent, and once more encoded or decoded. */
    static final int HELD = 3;

    private static final String CLAIM = BodyMemory.class.getName();

    private final HandlerExceptionResolver problems;
    private final Budget documents;
    private final Budget forms;

    private static final class Budget {
        private final long bytes;
        private long taken;

        Budget(long bytes) {
            this.bytes = bytes;
        }

        /** A request that is alone may take more than there is, or it would be refused for ever. */
        synchronized boolean take(long held, long more) {
            boolean fits = taken == held || taken + more <= bytes;
            taken += fits ? more : 0;
            return fits;
        }

        synchronized void release(long held) {
            taken -= held;
        }
    }

    /** What one request has of a budget. */
    static final class Claim implements AutoCloseable {
        private final Budget budget;
        private long size;
        private long held;

        private Claim(Budget budget) {
            this.budget = budget;
        }

        /** Makes room for more bytes of the body, each of which will take {@code weight} bytes of memory. */
        void add(long bytes, int weight) {
            size += bytes;
            if (size > SMALL) {
                if (!budget.take(held, bytes * weight)) {
                    throw new Problem(
                            ErrorCode.BUSY,
                            "Too many large requests are under way. Nothing was done; try again shortly.");
                }
                held += bytes * weight;
            }
        }

        @Override
        public void close() {
            if (held > 0) {
                budget.release(held);
            }
        }
    }

    @Autowired
    BodyMemory(@Lazy @Qualifier("handlerExceptionResolver") HandlerExceptionResolver problems) {
        this(problems, Runtime.getRuntime().maxMemory());
    }

    BodyMemory(HandlerExceptionResolver problems, long heap) {
        this.problems = problems;
        documents = new Budget(heap / 8);
        forms = new Budget(heap / 16);
    }

    /** The request's claim for the documents in its body. It ends with the request. */
    static Claim claimOf(HttpServletRequest request) {
        return (Claim) requireNonNull(request.getAttribute(CLAIM));
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        try (Claim form = new Claim(forms);
                Claim body = new Claim(documents)) {
            try {
                if (Forms.isForm(request)) {
                    form.add(Forms.length(request), 2 * HELD);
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
