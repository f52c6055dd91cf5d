package io.stackgate.server.api;

import io.stackgate.outside.git.CommitMessage;
import io.stackgate.project.Project;
import io.stackgate.project.Projects;
import io.stackgate.project.roles.Caller;
import io.stackgate.query.EnvironmentSummary;
import io.stackgate.query.HealthCheck;
import io.stackgate.query.ProjectHealth;
import io.stackgate.query.Statuses;
import io.stackgate.query.Table;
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
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Projects")
class ProjectController {
    /**
     * A project.
     *
     * @param url where to clone it from: this service if it is hosted, and otherwise its remote
     */
    record ProjectInfo(String name, boolean hosted, String url) {}

    record ProjectList(List<ProjectInfo> items) {}

    record EnvironmentList(List<EnvironmentSummary> items) {}

    private final Projects projects;
    private final Statuses statuses;

    private final HealthCheck health;
    private final DamageAcceptance recovery;

    ProjectController(Projects projects, Statuses statuses, HealthCheck health, DamageAcceptance recovery) {
        this.health = health;
        this.recovery = recovery;
        this.projects = projects;
        this.statuses = statuses;
    }

    @GetMapping(Routes.PROJECTS)
    @Operation(summary = "List the projects that the caller may read")
    Negotiated<ProjectList> listProjects(@AuthenticationPrincipal Caller caller) {
        List<ProjectInfo> items =
                projects.visibleTo(caller).stream().map(ProjectController::info).toList();
        return Negotiated.of(
                new ProjectList(items),
                () -> Table.of(
                        List.of("NAME", "HOSTED", "URL"), items, item -> Stream.of(item.name, item.hosted, item.url)));
    }

    @GetMapping(Routes.PROJECT)
    @Operation(summary = "Get a project")
    ProjectInfo getProject(@PathVariable String project, @AuthenticationPrincipal Caller caller) {
        return info(projects.get(project, caller));
    }

    @PutMapping(Routes.PROJECT)
    @Operation(summary = "Create an empty hosted project")
    ResponseEntity<ProjectInfo> putProject(@PathVariable String project, @AuthenticationPrincipal Caller caller) {
        HttpStatus status = projects.host(project, caller) ? HttpStatus.CREATED : HttpStatus.OK;
        return ResponseEntity.status(status).body(getProject(project, caller));
    }

    @GetMapping(Routes.PROJECT + "/health")
    @Operation(summary = "Tell whether a project can be used, and what is wrong with it")
    ProjectHealth getProjectHealth(@PathVariable String project, @AuthenticationPrincipal Caller caller) {
        return health.afterLooking(projects.get(project, caller));
    }

    @PostMapping(Routes.PROJECT + "/accept-state")
    @Operation(summary = "As an admin, accept a branch that has lost commits or lacks a known signature as it is")
    ProjectHealth acceptState(
            @PathVariable String project,
            @RequestParam String branch,
            @RequestParam String revision,
            @RequestParam @Size(max = CommitMessage.LONGEST_BODY) String reason,
            @AuthenticationPrincipal Caller caller) {
        recovery.accept(projects.get(project, caller), caller, branch, revision, reason);
        return getProjectHealth(project, caller);
    }

    @GetMapping(Routes.PROJECT + "/environments")
    @Operation(summary = "List the environments, with their heads and counts")
    Negotiated<EnvironmentList> listEnvironments(@PathVariable String project, @AuthenticationPrincipal Caller caller) {
        List<EnvironmentSummary> items =
                statuses.environments(projects.get(project, caller).recent());
        return Negotiated.of(new EnvironmentList(items), () -> EnvironmentSummary.table(items));
    }

    @GetMapping(Routes.ENVIRONMENT)
    @Operation(summary = "Get an environment, with its heads and counts")
    Negotiated<EnvironmentSummary> getEnvironment(
            @PathVariable String project,
            @PathVariable String env,
            @ParameterObject PastStateParameters at,
            @AuthenticationPrincipal Caller caller) {
        EnvironmentSummary summary = statuses.summary(at.of(projects.get(project, caller), env));
        return Negotiated.of(summary, () -> EnvironmentSummary.table(List.of(summary)));
    }

    private static ProjectInfo info(Project project) {
        return new ProjectInfo(project.name(), project.hosted().isPresent(), CloneUrl.of(project));
    }
}
