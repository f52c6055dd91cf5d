package io.stackgate.server.web.page;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Problem;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatusCode;
import org.springframework.web.servlet.ModelAndView;

/**
 * A problem as a page shows it.
 *
 * @param detail null if the faults say it all
 * @param more how many faults are left out
 */
public record Refusal(ErrorCode code, @Nullable String detail, List<Fault> faults, int more) {
    private static final int SHOWN = 50;

    public static Refusal of(Problem problem) {
        List<Fault> faults = problem.faults();
        if (faults.isEmpty() || faults.equals(List.of(Fault.of(problem.detail())))) {
            return new Refusal(problem.code(), problem.detail(), List.of(), 0);
        }

        return new Refusal(
                problem.code(),
                problem.explanation().orElse(null),
                faults.stream().limit(SHOWN).toList(),
                Math.max(0, faults.size() - SHOWN));
    }

    /** Shows the problem on the page that it came from, with its status. */
    public static ModelAndView on(ModelAndView page, Problem problem) {
        page.setStatus(HttpStatusCode.valueOf(problem.code().status()));
        return page.addObject("refusal", of(problem));
    }
}
