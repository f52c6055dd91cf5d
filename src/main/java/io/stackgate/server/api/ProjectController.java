package io.stackgate.server.api;

import io.stackgate.outside.git.CommitMessage;
import io.stackgate.project.Project;
import io.stackgate.project.Projects;
import io.stackgate.query.EnvironmentSummary;
import io.stackgate.query.HealthCheck;
import io.stackgate.query.ProjectHealth;
import io.stackgate.query.Table;
import io.stackgate.server.api.exchange.ApiContext;
import io.stackgate.server.api.exchange.Negotiated;
import io.stackgate.server.api.exchange.Routes;
import io.stackgate.server.http.CloneUrl;
import io.stackgate.workflow.automation.DamageAcceptance;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.constraints.Size;
import java.util.List;
import java.util.stream.Stream;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Projects")
record ProjectController(Projects projects, HealthCheck health, DamageAcceptance recovery) {
    /**
     * A project.
     *
     * @param url where to clone it from: this service if it is hosted, and otherwise its remote
     */
    record ProjectInfo(String name, boolean hosted, String url) {}

    record ProjectList(List<ProjectInfo> items) {}

    record EnvironmentList(List<EnvironmentSummary> items) {}

    @GetMapping(Routes.PROJECTS)
    @Operation(summary = "List the projects that the caller may read")
    Negotiated<ProjectList> listProjects(ApiContext api) {
        List<ProjectInfo> items = projects.visibleTo(api.caller()).stream()
                .map(ProjectController::info)
                .toList();
        return Negotiated.of(
                new ProjectList(items),
                () -> Table.of(
                        List.of("NAME", "HOSTED", "URL"), items, item -> Stream.of(item.name, item.hosted, item.url)));
    }

    @GetMapping(Routes.PROJECT)
    @Operation(summary = "Get a project")
    ProjectInfo getProject(ApiContext api) {
        return info(api.project());
    }

    @PutMapping(Routes.PROJECT)
    @Operation(summary = "Create an empty hosted project")
    ResponseEntity<ProjectInfo> putProject(ApiContext api) {
        HttpStatus status = projects.host(api.projectName(), api.caller()) ? HttpStatus.CREATED : HttpStatus.OK;
        return ResponseEntity.status(status).body(getProject(api));
    }

    @GetMapping("/api/v1/allowed-signers")
    @Operation(summary = "Get the keys that sign the service's commits, as Git's allowed-signers file")
    ResponseEntity<String> getAllowedSigners() {
        return ResponseEntity.ok().contentType(Negotiated.TEXT).body(projects.allowedSigners());
    }

    @GetMapping(Routes.PROJECT + "/health")
    @Operation(summary = "Tell whether a project can be used, and what is wrong with it")
    ProjectHealth getProjectHealth(ApiContext api) {
        return health.afterLooking(api.project());
    }

    @PostMapping(Routes.PROJECT + "/accept-state")
    @Operation(summary = "As an admin, accept a branch that has lost commits or lacks a known signature as it is")
    ProjectHealth acceptState(
            ApiContext api,
            @RequestParam String branch,
            @RequestParam String revision,
            @RequestParam @Size(max = CommitMessage.LONGEST_BODY) String reason) {
        recovery.accept(api.project(), api.caller(), branch, revision, reason);
        return getProjectHealth(api);
    }

    @GetMapping(Routes.PROJECT + "/environments")
    @Operation(summary = "List the environments, with their heads and counts")
    Negotiated<EnvironmentList> listEnvironments(ApiContext api) {
        List<EnvironmentSummary> items = EnvironmentSummary.all(api.project().recent());
        return Negotiated.of(new EnvironmentList(items), () -> EnvironmentSummary.table(items));
    }

    @GetMapping(Routes.ENVIRONMENT)
    @Operation(summary = "Get an environment, with its heads and counts")
    Negotiated<EnvironmentSummary> getEnvironment(ApiContext api, @ParameterObject PastStateParameters at) {
        EnvironmentSummary summary = EnvironmentSummary.of(at.of(api));
        return Negotiated.of(summary, () -> EnvironmentSummary.table(List.of(summary)));
    }

    private static ProjectInfo info(Project project) {
        return new ProjectInfo(project.name(), project.hosted().isPresent(), CloneUrl.of(project));
    }
}
