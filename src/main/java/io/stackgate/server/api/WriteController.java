package io.stackgate.server.api;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.model.projection.RollbackProjection;
import io.stackgate.model.resource.Family;
import io.stackgate.outside.git.CommitMessage;
import io.stackgate.project.roles.Role;
import io.stackgate.server.api.exchange.ApiContext;
import io.stackgate.server.api.exchange.Negotiated;
import io.stackgate.server.api.exchange.RequestBodies;
import io.stackgate.server.api.exchange.Routes;
import io.stackgate.workflow.app.AppRequests;
import io.stackgate.workflow.app.Deploy;
import io.stackgate.workflow.app.RemoveApp;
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
import jakarta.validation.Valid;
import jakarta.validation.constraints.Size;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping(Routes.ENVIRONMENT)
@Tag(name = "Writing")
record WriteController(WritePipeline pipeline, AppRequests apps) {
    @PostMapping("/deploy")
    @Operation(summary = "Deploy or promote Releases of Apps")
    ResponseEntity<Negotiated<WriteResult>> deploy(
            ApiContext api,
            @RequestParam(required = false) List<String> release,
            @RequestParam(required = false) List<String> app,
            @RequestParam @Size(max = CommitMessage.LONGEST_BODY) @Nullable String allowUnproven,
            @RequestParam(defaultValue = "false") boolean takeOver,
            @Valid @ParameterObject WriteOptions options) {
        List<String> releases = api.repeated("release");
        List<String> named = api.repeated("app");
        Write write = options.of(api.environmentName(), api.caller(), new Deploy(List.of(), allowUnproven, takeOver));
        return WriteReplies.of(
                api,
                pipeline.submit(
                        api.project(), write, state -> apps.deploy(state, releases, named, allowUnproven, takeOver)));
    }

    @DeleteMapping("/apps/{app}")
    @Operation(summary = "Remove an App from this environment")
    ResponseEntity<Negotiated<WriteResult>> removeApp(
            ApiContext api, @PathVariable String app, @Valid @ParameterObject WriteOptions options) {
        return submit(api, options, new RemoveApp(app));
    }

    @PostMapping("/apply")
    @Operation(summary = "Resolve, render and commit templates, Stacks and Units")
    ResponseEntity<Negotiated<WriteResult>> apply(
            ApiContext api,
            @RequestParam(required = false) List<String> file,
            @RequestParam @Nullable String sourceRevision,
            @RequestParam @Nullable String partition,
            @RequestParam(defaultValue = "false") boolean allowEmpty,
            @Valid @ParameterObject WriteOptions options)
            throws IOException, ServletException {
        api.requireSomewhere(Role.SUBMITTER, api.environmentName());
        List<Apply.Sent> documents =
                RequestBodies.files(api.request()).stream().map(Apply.Sent::of).toList();
        return submit(api, options, new Apply(documents, api.repeated("file"), sourceRevision, partition, allowEmpty));
    }

    @PostMapping("/promote")
    @Operation(summary = "Build this environment from its specification and what another has proven")
    ResponseEntity<Negotiated<WriteResult>> promote(
            ApiContext api,
            @RequestParam String from,
            @RequestParam(required = false) List<String> file,
            @RequestParam @Nullable String partition,
            @RequestParam(defaultValue = "false") boolean allowEmpty,
            @RequestParam @Nullable String specificationRevision,
            @RequestParam @Nullable String sourceDesiredRevision,
            @RequestParam @Nullable String sourceObservedRevision,
            @RequestParam @Size(max = CommitMessage.LONGEST_BODY) @Nullable String allowUnproven,
            @Valid @ParameterObject WriteOptions options)
            throws IOException {
        if (RequestBodies.body(api.request()).bytes().length > 0) {
            throw Problem.badRequest(
                    "A promotion takes no body: its inputs come from the specification revision. Commit the documents, and name them with file=.");
        }
        return submit(
                api,
                options,
                new Promote(
                        from,
                        api.repeated("file"),
                        partition,
                        allowEmpty,
                        specificationRevision,
                        sourceDesiredRevision,
                        sourceObservedRevision,
                        allowUnproven));
    }

    @PostMapping("/rollback")
    @Operation(summary = "Go back to an earlier desired state, or to an App's earlier Release, by a new commit")
    ResponseEntity<Negotiated<WriteResult>> rollback(
            ApiContext api,
            @RequestParam @Nullable String to,
            @RequestParam(required = false) List<String> app,
            @RequestParam(required = false) List<String> release,
            @RequestParam @Size(max = CommitMessage.LONGEST_BODY) String reason,
            @RequestParam(required = false) List<String> unit,
            @RequestParam(required = false) List<String> stack,
            @RequestParam RollbackProjection.@Nullable Added added,
            @Valid @ParameterObject WriteOptions options) {
        api.requireSomewhere(Role.SUBMITTER, api.environmentName());
        if (!api.repeated("app").isEmpty() || !api.repeated("release").isEmpty()) {
            if (to != null
                    || added != null
                    || !api.repeated("unit").isEmpty()
                    || !api.repeated("stack").isEmpty()) {
                throw Problem.badRequest(
                        "An App goes back by its Releases. Beside app and release, leave out to, stack, unit and added.");
            }
            return submit(
                    api,
                    options,
                    apps.rollback(
                            api.project().latest().environment(api.environmentName()),
                            api.repeated("app"),
                            api.repeated("release"),
                            reason));
        } else if (to == null) {
            throw Problem.badRequest("The parameter to is required, or else app. Add it to the query.");
        }
        return submit(api, options, new Rollback(to, reason, api.repeated("unit"), api.repeated("stack"), added));
    }

    @PostMapping("/reproject")
    @Operation(summary = "Resolve waiting Units from current evidence")
    ResponseEntity<Negotiated<WriteResult>> reproject(ApiContext api, @Valid @ParameterObject WriteOptions options) {
        return submit(api, options, new Reproject(List.of()));
    }

    @DeleteMapping("/{selector}/{*address}")
    @Operation(summary = "Mark a Stack, StackTemplate or direct Unit for deletion")
    ResponseEntity<Negotiated<WriteResult>> delete(
            ApiContext api,
            @PathVariable String selector,
            @PathVariable String address,
            @RequestParam String uid,
            @Valid @ParameterObject WriteOptions options) {
        Family family = Family.select(selector)
                .filter(Set.of(Family.STACK_TEMPLATE, Family.STACK, Family.UNIT)::contains)
                .orElseThrow(() -> new Problem(
                        ErrorCode.METHOD_NOT_ALLOWED, "Only stacks, stacktemplates and units can be deleted."));
        return submit(api, options, new Delete(family, Routes.address(address), uid));
    }

    private ResponseEntity<Negotiated<WriteResult>> submit(
            ApiContext api, WriteOptions options, io.stackgate.workflow.write.Operation operation) {
        Write write = options.of(api.environmentName(), api.caller(), operation);
        return WriteReplies.of(api, pipeline.submit(api.project(), write));
    }
}
