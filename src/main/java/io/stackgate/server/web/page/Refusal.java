package io.stackgate.server.web.page;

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
public record Refusal(Problem problem, @Nullable String detail, List<Fault> faults, int more) {
    private static final int SHOWN = 50;

    public static Refusal of(Problem problem) {
        List<Fault> faults = problem.faults();
        if (faults.isEmpty()
                || (faults.size() == 1
                        && faults.get(0).file() == null
                        && problem.detail().contains(faults.get(0).message()))) {
            return new Refusal(problem, problem.detail(), List.of(), 0);
        }

        return new Refusal(
                problem,
                problem.explanation().orElse(null),
                faults.stream().limit(SHOWN).toList(),
                Math.max(0, faults.size() - SHOWN));
    }

    public String title() {
        return switch (problem.code()) {
            case UNAUTHENTICATED -> "Nothing was done yet";
            case BAD_REQUEST -> "Something is missing or wrong";
            case HEAD_MOVED -> "Something has changed meanwhile";
            default -> problem.code().title();
        };
    }

    /** Shows the problem on the page that it came from, with its status. */
    public static ModelAndView on(ModelAndView page, Problem problem) {
        page.setStatus(HttpStatusCode.valueOf(problem.code().status()));
        return page.addObject("refusal", of(problem));
    }
}
