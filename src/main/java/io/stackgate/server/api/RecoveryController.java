package io.stackgate.server.api;

import io.stackgate.base.tree.Revision;
import io.stackgate.model.resource.Address;
import io.stackgate.model.state.UnitStatus;
import io.stackgate.outside.git.CommitMessage;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Project;
import io.stackgate.server.api.exchange.ApiContext;
import io.stackgate.server.api.exchange.Routes;
import io.stackgate.workflow.review.DueChanges;
import io.stackgate.workflow.run.LeaseKeeper;
import io.stackgate.workflow.run.RescuedStates;
import io.stackgate.workflow.run.Teardowns;
import io.stackgate.workflow.write.WriteResult;
import io.stackgate.workflow.write.leases.Leases;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Size;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** What an admin does when a driver cannot finish by itself. */
@RestController
@RequestMapping(Routes.ENVIRONMENT)
@Tag(name = "Running")
record RecoveryController(Teardowns teardowns, LeaseKeeper leasing, RescuedStates rescued, DueChanges due) {

    record LeaseList(List<Leases.Holder> items) {}

    record FinalizeResult(WriteResult.Outcome outcome, String environment, Address unit, Revision revision) {}

    @PostMapping("/finalize")
    @Operation(summary = "Finish deleting a Unit whose teardown no driver can prove")
    FinalizeResult finalizeUnit(
            ApiContext api,
            @RequestParam String unit,
            @RequestParam String uid,
            @RequestParam @NotBlank @Size(max = CommitMessage.LONGEST_BODY) String reason,
            @RequestParam @Size(max = CommitMessage.LONGEST_BODY) @Nullable String overrideFreeze) {
        Address address = Routes.unit(unit);
        String environment = api.environmentName();
        Revision revision = teardowns.finalizeByHand(
                api.project(), environment, address, uid, reason, overrideFreeze, api.caller());
        return new FinalizeResult(WriteResult.Outcome.COMMITTED, environment, address, revision);
    }

    @GetMapping("/leases")
    @Operation(summary = "List the Units on which an effect is running")
    LeaseList listLeases(ApiContext api) {
        return new LeaseList(new Leases(api.environment()).all());
    }

    @PostMapping("/recover-lease")
    @Operation(summary = "Free a lease whose effect has stopped, and list those that remain")
    LeaseList recoverLease(
            ApiContext api,
            @RequestParam String unit,
            @RequestParam String token,
            @RequestParam @NotBlank @Size(max = CommitMessage.LONGEST_BODY) String reason) {
        leasing.recover(api.project(), api.environmentName(), Routes.unit(unit), token, reason, api.caller());
        due.settle(api.project().recent());
        return listLeases(api);
    }

    @PostMapping("/recover-state")
    @Operation(summary = "Let a Unit run again whose Terraform state had to be saved by hand")
    UnitStatus recoverState(
            ApiContext api,
            @RequestParam String unit,
            @RequestParam @NotBlank @Size(max = CommitMessage.LONGEST_BODY) String reason) {
        Project found = api.project();
        Address address = Routes.unit(unit);
        rescued.recover(found, api.environmentName(), address, reason, api.caller());
        EnvironmentState state = api.environment();
        return UnitStatus.of(address, state.desired(), state.observed());
    }
}
