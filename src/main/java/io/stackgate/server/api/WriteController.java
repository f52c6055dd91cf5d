package io.stackgate.server.api;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.model.projection.RollbackProjection;
import io.stackgate.model.resource.Family;
import io.stackgate.outside.git.CommitMessage;
import io.stackgate.project.Projects;
import io.stackgate.project.roles.Caller;
import io.stackgate.project.roles.Role;
import io.stackgate.server.api.exchange.KnownParameters;
import io.stackgate.server.api.exchange.Negotiated;
import io.stackgate.server.api.exchange.RequestBodies;
import io.stackgate.server.api.exchange.Routes;
import io.stackgate.workflow.write.Apply;
import io.stackgate.workflow.write.Delete;
import io.stackgate.workflow.write.Promote;
import io.stackgate.workflow.write.Reproject;
import io.stackgate.workflow.write.Rollback;
import io.stackgate.workflow.write.Write;
import io.stackgate.workflow.write.WritePipeline;
import io.stackgate.workflow.write.WriteResult;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Size;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.ResponseEntity;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping(Routes.ENVIRONMENT)
@Tag(name = "Writing")
class WriteController {
    private final Projects projects;
    private final WritePipeline pipeline;

    WriteController(Projects projects, WritePipeline pipeline) {
        this.projects = projects;
        this.pipeline = pipeline;
    }

    @PostMapping("/apply")
    @Operation(summary = "Resolve, render and commit templates, Stacks and Units")
    ResponseEntity<Negotiated<WriteResult>> apply(
            @PathVariable String project,
            @PathVariable String env,
            @RequestParam(required = false) List<String> file,
            @RequestParam(required = false) @Nullable String sourceRevision,
            @RequestParam(required = false) @Nullable String partition,
            @RequestParam(defaultValue = "false") boolean allowEmpty,
            @Valid @ParameterObject WriteOptions options,
            @AuthenticationPrincipal Caller caller,
            HttpServletRequest request)
            throws IOException, ServletException {
        caller.requireSomewhere(Role.SUBMITTER, project, env);
        List<Apply.Sent> documents =
                RequestBodies.files(request).stream().map(Apply.Sent::of).toList();
        return submit(
                project,
                options.of(
                        env,
                        caller,
                        new Apply(
                                documents,
                                KnownParameters.repeated(request, "file"),
                                sourceRevision,
                                partition,
                                allowEmpty)));
    }

    @PostMapping("/promote")
    @Operation(summary = "Build this environment from its specification and what another has proven")
    ResponseEntity<Negotiated<WriteResult>> promote(
            @PathVariable String project,
            @PathVariable String env,
            @RequestParam String from,
            @RequestParam(required = false) List<String> file,
            @RequestParam(required = false) @Nullable String partition,
            @RequestParam(defaultValue = "false") boolean allowEmpty,
            @RequestParam(required = false) @Nullable String specificationRevision,
            @RequestParam(required = false) @Nullable String sourceDesiredRevision,
            @RequestParam(required = false) @Nullable String sourceObservedRevision,
            @RequestParam(required = false) @Size(max = CommitMessage.LONGEST_BODY) @Nullable String allowUnproven,
            @Valid @ParameterObject WriteOptions options,
            @AuthenticationPrincipal Caller caller,
            HttpServletRequest request)
            throws IOException {
        if (RequestBodies.body(request).bytes().length > 0) {
            throw Problem.badRequest(
                    "A promotion takes no body: its inputs come from the specification revision. Commit the documents, and name them with file=.");
        }
        return submit(
                project,
                options.of(
                        env,
                        caller,
                        new Promote(
                                from,
                                KnownParameters.repeated(request, "file"),
                                partition,
                                allowEmpty,
                                specificationRevision,
                                sourceDesiredRevision,
                                sourceObservedRevision,
                                allowUnproven)));
    }

    @PostMapping("/rollback")
    @Operation(summary = "Go back to an earlier desired state by a new commit")
    ResponseEntity<Negotiated<WriteResult>> rollback(
            @PathVariable String project,
            @PathVariable String env,
            @RequestParam String to,
            @RequestParam @Size(max = CommitMessage.LONGEST_BODY) String reason,
            @RequestParam(required = false) List<String> unit,
            @RequestParam(required = false) List<String> stack,
            @RequestParam(required = false) RollbackProjection.@Nullable Added added,
            @Valid @ParameterObject WriteOptions options,
            @AuthenticationPrincipal Caller caller,
            HttpServletRequest request) {
        return submit(
                project,
                options.of(
                        env,
                        caller,
                        new Rollback(
                                to,
                                reason,
                                KnownParameters.repeated(request, "unit"),
                                KnownParameters.repeated(request, "stack"),
                                added)));
    }

    @PostMapping("/reproject")
    @Operation(summary = "Resolve waiting Units from current evidence")
    ResponseEntity<Negotiated<WriteResult>> reproject(
            @PathVariable String project,
            @PathVariable String env,
            @Valid @ParameterObject WriteOptions options,
            @AuthenticationPrincipal Caller caller) {
        return submit(project, options.of(env, caller, new Reproject(List.of())));
    }

    @DeleteMapping("/{selector}/{*address}")
    @Operation(summary = "Mark a Stack, StackTemplate or direct Unit for deletion")
    ResponseEntity<Negotiated<WriteResult>> delete(
            @PathVariable String project,
            @PathVariable String env,
            @PathVariable String selector,
            @PathVariable String address,
            @RequestParam String uid,
            @Valid @ParameterObject WriteOptions options,
            @AuthenticationPrincipal Caller caller) {
        Family family = Family.select(selector)
                .filter(Set.of(Family.STACK_TEMPLATE, Family.STACK, Family.UNIT)::contains)
                .orElseThrow(() -> new Problem(
                        ErrorCode.METHOD_NOT_ALLOWED, "Only stacks, stacktemplates and units can be deleted."));
        return submit(project, options.of(env, caller, new Delete(family, Routes.address(address), uid)));
    }

    private ResponseEntity<Negotiated<WriteResult>> submit(String project, Write write) {
        return WriteReplies.of(project, pipeline.submit(projects.get(project, write.caller()), write));
    }
}
