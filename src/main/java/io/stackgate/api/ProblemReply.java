package io.stackgate.api;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.stackgate.http.Failures;
import io.stackgate.problem.ErrorCode;
import io.stackgate.problem.Fault;
import io.stackgate.problem.Problem;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;

/**
 * An error, as RFC 9457 has it.
 *
 * @param code stable, for programs
 * @param detail what is wrong, and what to do
 * @param errors every fault that was found
 */
@Schema(name = "Problem")
record ProblemReply(
        String type,
        String title,
        int status,
        String code,
        String detail,
        List<Fault> errors,
        @JsonUnwrapped @Schema(hidden = true) @Nullable Object members) {

    static ResponseEntity<ProblemReply> of(Problem problem) {
        ErrorCode code = problem.code();
        ResponseEntity.BodyBuilder reply =
                ResponseEntity.status(code.status()).contentType(MediaType.APPLICATION_PROBLEM_JSON);
        if (code.isTransient()) {
            reply.header(HttpHeaders.RETRY_AFTER, Failures.RETRY_SECONDS);
        }
        return reply.body(new ProblemReply(
                "urn:stackgate:problem:" + code.code(),
                code.title(),
                code.status(),
                code.code(),
                problem.detail(),
                problem.faults(),
                problem.members()));
    }
}
