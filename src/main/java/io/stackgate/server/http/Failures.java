package io.stackgate.server.http;

import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.document.Limits;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.outside.transfer.SlowDown;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.tomcat.util.http.InvalidParameterException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.TypeMismatchException;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.http.InvalidMediaTypeException;
import org.springframework.security.web.firewall.RequestRejectedException;
import org.springframework.validation.FieldError;
import org.springframework.web.ErrorResponse;
import org.springframework.web.HttpRequestMethodNotSupportedException;
import org.springframework.web.bind.MethodArgumentNotValidException;
import org.springframework.web.bind.MissingServletRequestParameterException;
import org.springframework.web.method.annotation.HandlerMethodValidationException;
import org.springframework.web.method.annotation.MethodArgumentTypeMismatchException;

/** Turns whatever a request has failed with into a problem that says what to do. */
public final class Failures {
    /** The Retry-After of a problem that may pass. */
    public static final String RETRY_SECONDS = "5";

    private static final Logger LOG = LoggerFactory.getLogger(Failures.class);

    private Failures() {}

    /** As long as the host has asked for, if one has. */
    public static String retryAfter(Problem problem) {
        return problem.members() instanceof SlowDown asked ? Long.toString(asked.retryAfterSeconds()) : RETRY_SECONDS;
    }

    public static Problem asProblem(Exception failure) {
        if (failure instanceof Problem problem) {
            return problem;
        } else if (failure instanceof MissingServletRequestParameterException missing) {
            return Problem.badRequest(
                    "The parameter " + missing.getParameterName() + " is required. Add it to the query.");
        } else if (failure instanceof MethodArgumentTypeMismatchException mismatch) {
            return Problem.badRequest(expected(mismatch.getName(), mismatch));
        } else if (failure instanceof MethodArgumentNotValidException invalid) {
            return new Problem(
                    ErrorCode.BAD_REQUEST,
                    invalid.getFieldErrors().stream().map(Failures::fault).toList());
        } else if (failure instanceof HandlerMethodValidationException invalid) {
            return new Problem(
                    ErrorCode.BAD_REQUEST,
                    invalid.getParameterValidationResults().stream()
                            .flatMap(result -> result.getResolvableErrors().stream()
                                    .map(error -> error instanceof FieldError field
                                            ? fault(field)
                                            : Fault.of("The parameter "
                                                    + result.getMethodParameter()
                                                            .getParameterName() + " " + error.getDefaultMessage()
                                                    + ".")))
                            .toList());
        } else if (failure instanceof InvalidParameterException invalid && invalid.getErrorCode() == 413) {
            return bodyTooLarge();
        } else if (failure instanceof HttpRequestMethodNotSupportedException wrong) {
            return new Problem(
                    ErrorCode.METHOD_NOT_ALLOWED,
                    "This route does not take " + wrong.getMethod()
                            + ". Check the route and the method in /swagger-ui.html.");

        } else if (failure instanceof ErrorResponse known
                && known.getStatusCode().value() == 404) {
            return Problem.notFound("There is no such route. They are listed in /swagger-ui.html.");
        } else if (failure instanceof RequestRejectedException) {
            // Its message repeats the body that was taken for a form, and that may hold a secret.
            return Problem.badRequest(
                    "This route takes no body, and a parameter's name or a header has a character that is not allowed. Put the options in the query.");
        } else if (isMalformed(failure)) {
            return Problem.badRequest("The request's query, headers or form cannot be read. Check their encoding.");
        }
        LOG.error("A request failed", failure);
        if (NestedExceptionUtils.getMostSpecificCause(failure) instanceof OutOfMemoryError) {
            return new Problem(
                    ErrorCode.BUSY,
                    "The service ran out of memory. Repeating the request is safe; if it fails again, send less at once, or give the service a larger heap.");
        }
        return failure instanceof UncheckedIOException storage
                ? new Problem(
                        ErrorCode.STORAGE_FAILED,
                        "The service could not read or write its files (" + storage.getMessage()
                                + "). An admin has to check its disk.")
                : new Problem(ErrorCode.INTERNAL, "The service failed. The cause is in its log; please report it.");
    }

    public static Problem bodyTooLarge() {
        return new Problem(
                ErrorCode.TOO_LARGE,
                "The body is larger than the limit of " + Wording.mebibytes(Limits.AUTHORED.bytes())
                        + ", or has too many parts. Split it into several requests.");
    }

    private static boolean isMalformed(Exception failure) {
        return failure instanceof InvalidMediaTypeException
                || failure instanceof InvalidParameterException
                || failure instanceof IOException
                || (failure instanceof ErrorResponse known
                        && known.getStatusCode().is4xxClientError());
    }

    private static Fault fault(FieldError error) {
        return Fault.of(
                error.contains(TypeMismatchException.class)
                        ? expected(error.getField(), error.unwrap(TypeMismatchException.class))
                        : "The parameter " + error.getField() + " " + error.getDefaultMessage() + ".");
    }

    private static String expected(String parameter, TypeMismatchException mismatch) {
        Class<?> type = requireNonNullElse(mismatch.getRequiredType(), String.class);
        String form = type.isEnum()
                ? "one of: " + Wording.list(List.of(type.getEnumConstants()))
                : type == boolean.class || type == Boolean.class ? "true or false" : "a whole number";
        return "The parameter " + parameter + " must be " + form + ".";
    }
}
