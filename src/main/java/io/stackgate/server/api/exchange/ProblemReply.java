package io.stackgate.server.api.exchange;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Problem;
import io.stackgate.model.composition.certify.Certification;
import io.stackgate.model.composition.verdict.ArmedGate;
import io.stackgate.outside.oci.Unreachable;
import io.stackgate.outside.transfer.SlowDown;
import io.stackgate.project.WriteBlackout;
import io.stackgate.server.http.Failures;
import io.stackgate.workflow.app.ImageLookup;
import io.stackgate.workflow.write.Certifier;
import io.stackgate.workflow.write.proof.SoakTime;
import io.stackgate.workflow.write.proof.Unproven;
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
@Schema(
        name = ProblemReply.NAME,
        description =
                "Every problem has type, title, status, code, detail and errors. Some codes add members: not-certified those of a Certification, or findings; gate-refused those of an ArmedGate; frozen opensAt; unproven unproven; and not-ready, during a soak, readyAt. A registry's refusal names the image that it lacks, the registry that is down, or, like a Git host's, retryAfterSeconds.")
public record ProblemReply(
        String type,
        String title,
        int status,
        String code,
        String detail,
        List<Fault> errors,
        @JsonUnwrapped @Schema(hidden = true) @Nullable Object members) {

    public static final String NAME = "Problem";

    /** Between them, they have every member that a problem can add. */
    public static final List<Class<? extends Problem.Members>> MEMBERS = List.of(
            Certification.class,
            ArmedGate.class,
            Certifier.Refused.class,
            WriteBlackout.Refusal.class,
            SoakTime.Pending.class,
            Unproven.Refused.class,
            ImageLookup.NotPushed.class,
            SlowDown.class,
            Unreachable.class);

    public static ResponseEntity<ProblemReply> of(Problem problem) {
        ErrorCode code = problem.code();
        ResponseEntity.BodyBuilder reply =
                ResponseEntity.status(code.status()).contentType(MediaType.APPLICATION_PROBLEM_JSON);
        if (code.isTransient()) {
            reply.header(HttpHeaders.RETRY_AFTER, Failures.retryAfter(problem));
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
