package io.stackgate.api;

import io.stackgate.http.Failures;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;

/** Answers every failure with a problem. */
@RestControllerAdvice
class ProblemHandler {

    @ExceptionHandler
    ResponseEntity<ProblemReply> handle(Exception failure) {
        return ProblemReply.of(Failures.asProblem(failure));
    }
}
