package io.stackgate.server.api;

import io.stackgate.project.Project;
import io.stackgate.project.Projects;
import io.stackgate.project.roles.Caller;
import io.stackgate.project.roles.Role;
import io.stackgate.server.api.exchange.Negotiated;
import io.stackgate.server.api.exchange.Routes;
import io.stackgate.workflow.fleet.FleetPlan;
import io.stackgate.workflow.fleet.FleetResult;
import io.stackgate.workflow.fleet.FleetSelector;
import io.stackgate.workflow.fleet.FleetStatus;
import io.stackgate.workflow.fleet.Fleets;
import io.stackgate.workflow.fleet.Rollouts;
import io.stackgate.workflow.write.WriteResult;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.validation.Valid;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping(Routes.PROJECT + "/fleets")
@Tag(name = "Fleets")
class FleetController {
    private final Projects projects;
    private final Fleets fleets;
    private final Rollouts rollouts;

    FleetController(Projects projects, Fleets fleets, Rollouts rollouts) {
        this.projects = projects;
        this.fleets = fleets;
        this.rollouts = rollouts;
    }

    @PostMapping("/plan")
    @Operation(summary = "Expand a fleet into its components and clusters, and write nothing")
    Negotiated<FleetPlan> planFleet(
            @PathVariable String project,
            @ParameterObject FleetParameters fleet,
            @AuthenticationPrincipal Caller caller,
            HttpServletRequest request)
            throws IOException, ServletException {
        FleetPlan plan = fleets.plan(projects.get(project, caller).latest(), fleet.of(request));
        return Negotiated.of(plan, () -> FleetText.of(plan));
    }

    @PostMapping("/up")
    @Operation(summary = "Certify what lands on each cluster, and apply it")
    ResponseEntity<Negotiated<FleetResult>> bringFleetUp(
            @PathVariable String project,
            @ParameterObject FleetParameters fleet,
            @Valid @ParameterObject FleetOptions options,
            @AuthenticationPrincipal Caller caller,
            HttpServletRequest request)
            throws IOException, ServletException {
        return reply(fleets.up(writable(project, caller), fleet.of(request), options.of(caller)));
    }

    @PostMapping("/rollout")
    @Operation(summary = "Open the next wave of each stack that has changed")
    ResponseEntity<Negotiated<FleetResult>> rollFleetOut(
            @PathVariable String project,
            @ParameterObject FleetParameters fleet,
            @RequestParam(required = false) @Nullable String stack,
            @RequestParam(defaultValue = "false") boolean automatic,
            @Valid @ParameterObject FleetOptions options,
            @AuthenticationPrincipal Caller caller,
            HttpServletRequest request)
            throws IOException, ServletException {
        return reply(
                rollouts.advance(writable(project, caller), fleet.of(request), stack, automatic, options.of(caller)));
    }

    @PostMapping("/down")
    @Operation(summary = "Mark all that a fleet has applied for deletion")
    ResponseEntity<Negotiated<FleetResult>> takeFleetDown(
            @PathVariable String project,
            @ParameterObject FleetParameters fleet,
            @Valid @ParameterObject FleetOptions options,
            @AuthenticationPrincipal Caller caller,
            HttpServletRequest request)
            throws IOException, ServletException {
        return reply(fleets.down(writable(project, caller), fleet.of(request), options.of(caller)));
    }

    @GetMapping("/status")
    @Operation(summary = "What needs attention in one fleet, or in all")
    Negotiated<FleetStatus> getFleetStatus(
            @PathVariable String project,
            @ParameterObject FleetParameters fleet,
            @AuthenticationPrincipal Caller caller) {
        FleetSelector name = fleet.file() == null && fleet.name() == null
                ? null
                : new FleetSelector(fleet.file(), null, fleet.name(), fleet.revision());
        FleetStatus status = fleets.status(projects.get(project, caller).recent(), name, caller);
        return Negotiated.of(status, () -> FleetText.of(status));
    }

    /** Which clusters are concerned is known only once the fleet has been read. */
    private Project writable(String project, Caller caller) {
        Project found = projects.get(project, caller);
        caller.requireSomewhere(Role.SUBMITTER, found.scope());
        return found;
    }

    private static ResponseEntity<Negotiated<FleetResult>> reply(FleetResult result) {
        return ResponseEntity.status(
                        result.outcome() == WriteResult.Outcome.PROPOSED ? HttpStatus.ACCEPTED : HttpStatus.OK)
                .body(Negotiated.of(result, () -> FleetText.of(result)));
    }
}
