package io.stackgate.server.api.exchange;

import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.server.http.Failures;
import jakarta.servlet.http.HttpServletRequest;
import java.util.regex.Pattern;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;

/** Answers every failure with a problem. */
@RestControllerAdvice
class ProblemHandler {

    /** The query is read as it came, since a request that is too large may have no parameters to ask for. */
    private static final Pattern NAMES_A_PARTITION = Pattern.compile("(^|&)partition=");

    @ExceptionHandler
    ResponseEntity<ProblemReply> handle(Exception failure, HttpServletRequest request) {
        Problem problem = Failures.asProblem(failure);
        boolean invitesSplitting = problem.code() == ErrorCode.TOO_LARGE
                && NAMES_A_PARTITION
                        .matcher(requireNonNullElse(request.getQueryString(), ""))
                        .find();
        return ProblemReply.of(invitesSplitting ? withWarning(problem) : problem);
    }

    private static Problem withWarning(Problem tooLarge) {
        return new Problem(
                tooLarge.code(),
                tooLarge.detail()
                        + " If you split the request, give each part a partition of its own: what a request leaves out of its partition is deleted.",
                tooLarge.faults());
    }
}
