package io.stackgate.server.api.openapi;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Problem;
import io.stackgate.server.api.exchange.ProblemReply;
import io.swagger.v3.oas.models.Components;
import io.swagger.v3.oas.models.Operation;
import io.swagger.v3.oas.models.headers.Header;
import io.swagger.v3.oas.models.media.Content;
import io.swagger.v3.oas.models.media.IntegerSchema;
import io.swagger.v3.oas.models.media.MediaType;
import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.oas.models.responses.ApiResponse;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.http.HttpHeaders;
import tools.jackson.databind.json.JsonMapper;

/** Describes each status of refusal once, with all its codes, and says which of them an operation can give. */
final class ApiErrors {
    /** One that every status has an example for. */
    private static final Map<Integer, Problem> EXAMPLES = Stream.of(
                    Problem.badRequest("This route has no parameter 'dryrun'. Did you mean 'dryRun'?"),
                    new Problem(ErrorCode.UNAUTHENTICATED, "Send a token in the header Authorization."),
                    new Problem(ErrorCode.FORBIDDEN, "This needs the role submitter in shop/prod."),
                    Problem.notFound("There is no project 'shpo'. Did you mean 'shop'?"),
                    new Problem(ErrorCode.HEAD_MOVED, "The desired branch has moved. Read it again."),
                    new Problem(ErrorCode.TOO_LARGE, "The body is larger than the limit. Split the request."),
                    Problem.invalid(
                            Fault.in("stacks/web.yaml", "There is no template 'servce'. Did you mean 'service'?")),
                    new Problem(ErrorCode.REMOTE_FAILED, "The remote cannot be read. Check that it is up."),
                    new Problem(ErrorCode.BUSY, "Too many writes are waiting. Try again."))
            .collect(toMap(problem -> problem.code().status(), problem -> problem));

    private static final Set<Integer> OF_OPEN_ROUTES = Set.of(404);
    private static final Set<Integer> OF_WRITES_ONLY = Set.of(413);

    private ApiErrors() {}

    static void describe(Operation operation, boolean reads, Schema<?> problem, Components components) {
        boolean open = operation.getSecurity().isEmpty();
        EXAMPLES.forEach((status, example) -> {
            String name = "Problem" + status;
            components.addResponses(name, response(example, problem));
            if (open ? OF_OPEN_ROUTES.contains(status) : !reads || !OF_WRITES_ONLY.contains(status)) {
                operation.getResponses().addApiResponse(status.toString(), new ApiResponse().$ref(name));
            }
        });
        components.addResponses(
                "OtherProblem",
                response(
                                new Problem(
                                        ErrorCode.INTERNAL,
                                        "The service failed. The cause is in its log; please report it."),
                                problem)
                        .description("Any other problem."));
        operation.getResponses().addApiResponse("default", new ApiResponse().$ref("OtherProblem"));
    }

    private static ApiResponse response(Problem example, Schema<?> schema) {
        String codes = Arrays.stream(ErrorCode.values())
                .filter(code -> code.status() == example.code().status())
                .map(code -> "- `" + code.code() + "`: " + code.title())
                .collect(joining("\n"));
        Object body = JsonMapper.shared().convertValue(ProblemReply.of(example).getBody(), Object.class);
        ApiResponse response = new ApiResponse()
                .description("A problem with one of these codes:\n" + codes)
                .content(new Content()
                        .addMediaType(
                                "application/problem+json",
                                new MediaType().schema(schema).example(body)));
        return example.code().isTransient()
                ? response.addHeaderObject(
                        HttpHeaders.RETRY_AFTER,
                        new Header().description("Seconds to wait.").schema(new IntegerSchema()))
                : response;
    }
}
