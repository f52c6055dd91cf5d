package io.stackgate.server.api;

import io.stackgate.project.Project;
import io.stackgate.project.roles.Role;
import io.stackgate.server.api.exchange.ApiContext;
import io.stackgate.server.api.exchange.Negotiated;
import io.stackgate.server.api.exchange.Routes;
import io.stackgate.workflow.fleet.AutomaticRollouts;
import io.stackgate.workflow.fleet.FleetPlan;
import io.stackgate.workflow.fleet.FleetResult;
import io.stackgate.workflow.fleet.FleetSelector;
import io.stackgate.workflow.fleet.FleetStatus;
import io.stackgate.workflow.fleet.Fleets;
import io.stackgate.workflow.fleet.Rollouts;
import io.stackgate.workflow.write.WriteResult;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping(Routes.PROJECT + "/fleets")
@Tag(name = "Fleets")
record FleetController(Fleets fleets, Rollouts rollouts, AutomaticRollouts automatics) {

    @PostMapping("/plan")
    @Operation(summary = "Expand a fleet into its components and clusters, and write nothing")
    Negotiated<FleetPlan> planFleet(ApiContext api, @ParameterObject FleetParameters fleet) {
        FleetPlan plan = fleets.plan(api.project().latest(), fleet.of(api));
        return Negotiated.of(plan, () -> FleetText.of(plan));
    }

    @PostMapping("/up")
    @Operation(summary = "Certify what lands on each cluster, and apply it")
    ResponseEntity<Negotiated<FleetResult>> bringFleetUp(
            ApiContext api, @ParameterObject FleetParameters fleet, @Valid @ParameterObject FleetOptions options) {
        return reply(fleets.up(writable(api), fleet.of(api), options.of(api.caller())));
    }

    @PostMapping("/rollout")
    @Operation(summary = "Open the next wave of each stack that has changed")
    ResponseEntity<Negotiated<FleetResult>> rollFleetOut(
            ApiContext api,
            @ParameterObject FleetParameters fleet,
            @RequestParam @Nullable String stack,
            @RequestParam(defaultValue = "false") boolean automatic,
            @Valid @ParameterObject FleetOptions options) {
        return reply(rollouts.advance(writable(api), fleet.of(api), stack, automatic, options.of(api.caller())));
    }

    @PostMapping("/stop")
    @Operation(summary = "End a fleet's automatic rollouts, and withdraw their open Changes")
    ResponseEntity<Negotiated<FleetResult>> stopFleetRollout(
            ApiContext api,
            @ParameterObject FleetParameters fleet,
            @RequestParam @Nullable String stack,
            @Valid @ParameterObject FleetOptions options) {
        return reply(automatics.stop(writable(api), fleet.of(api), stack, options.of(api.caller())));
    }

    @PostMapping("/down")
    @Operation(summary = "Mark all that a fleet has applied for deletion")
    ResponseEntity<Negotiated<FleetResult>> takeFleetDown(
            ApiContext api, @ParameterObject FleetParameters fleet, @Valid @ParameterObject FleetOptions options) {
        return reply(fleets.down(writable(api), fleet.of(api), options.of(api.caller())));
    }

    @GetMapping("/status")
    @Operation(summary = "What needs attention in one fleet, or in all")
    Negotiated<FleetStatus> getFleetStatus(ApiContext api, @ParameterObject FleetParameters fleet) {
        FleetSelector name = fleet.file() == null && fleet.name() == null
                ? null
                : new FleetSelector(fleet.file(), null, fleet.name(), fleet.revision());
        FleetStatus status = fleets.status(api.project().recent(), name, api.caller());
        return Negotiated.of(status, () -> FleetText.of(status));
    }

    /** Which clusters are concerned is known only once the fleet has been read. */
    private static Project writable(ApiContext api) {
        Project found = api.project();
        api.caller().requireSomewhere(Role.SUBMITTER, found.scope());
        return found;
    }

    private static ResponseEntity<Negotiated<FleetResult>> reply(FleetResult result) {
        HttpStatus status = result.outcome() == WriteResult.Outcome.PROPOSED ? HttpStatus.ACCEPTED : HttpStatus.OK;
        return ResponseEntity.status(status).body(Negotiated.of(result, () -> FleetText.of(result)));
    }
}
