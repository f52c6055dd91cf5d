package io.stackgate.server.api;

import io.stackgate.base.tree.Revision;
import io.stackgate.model.resource.Address;
import io.stackgate.model.state.UnitStatus;
import io.stackgate.outside.git.CommitMessage;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Project;
import io.stackgate.project.Projects;
import io.stackgate.project.roles.Caller;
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
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** What an admin does when a driver cannot finish by itself. */
@RestController
@RequestMapping(Routes.ENVIRONMENT)
@Tag(name = "Running")
class RecoveryController {

    record LeaseList(List<Leases.Holder> items) {}

    record FinalizeResult(WriteResult.Outcome outcome, String environment, Address unit, Revision revision) {}

    private final Projects projects;
    private final Teardowns teardowns;
    private final LeaseKeeper leasing;
    private final RescuedStates rescued;
    private final DueChanges due;

    RecoveryController(
            Projects projects, Teardowns teardowns, LeaseKeeper leasing, RescuedStates rescued, DueChanges due) {
        this.rescued = rescued;
        this.due = due;
        this.projects = projects;
        this.teardowns = teardowns;
        this.leasing = leasing;
    }

    @PostMapping("/finalize")
    @Operation(summary = "Finish deleting a Unit whose teardown no driver can prove")
    FinalizeResult finalizeUnit(
            @PathVariable String project,
            @PathVariable String env,
            @RequestParam String unit,
            @RequestParam String uid,
            @RequestParam @NotBlank @Size(max = CommitMessage.LONGEST_BODY) String reason,
            @RequestParam(required = false) @Size(max = CommitMessage.LONGEST_BODY) @Nullable String overrideFreeze,
            @AuthenticationPrincipal Caller caller) {
        Address address = Routes.unit(unit);
        return new FinalizeResult(
                WriteResult.Outcome.COMMITTED,
                env,
                address,
                teardowns.finalizeByHand(
                        projects.get(project, caller), env, address, uid, reason, overrideFreeze, caller));
    }

    @GetMapping("/leases")
    @Operation(summary = "List the Units on which an effect is running")
    LeaseList listLeases(
            @PathVariable String project, @PathVariable String env, @AuthenticationPrincipal Caller caller) {
        return new LeaseList(new Leases(projects.get(project, caller).recent().environment(env)).all());
    }

    @PostMapping("/recover-lease")
    @Operation(summary = "Free a lease whose effect has stopped, and list those that remain")
    LeaseList recoverLease(
            @PathVariable String project,
            @PathVariable String env,
            @RequestParam String unit,
            @RequestParam String token,
            @RequestParam @NotBlank @Size(max = CommitMessage.LONGEST_BODY) String reason,
            @AuthenticationPrincipal Caller caller) {
        leasing.recover(projects.get(project, caller), env, Routes.unit(unit), token, reason, caller);
        due.settle(projects.get(project, caller).recent());
        return listLeases(project, env, caller);
    }

    @PostMapping("/recover-state")
    @Operation(summary = "Let a Unit run again whose Terraform state had to be saved by hand")
    UnitStatus recoverState(
            @PathVariable String project,
            @PathVariable String env,
            @RequestParam String unit,
            @RequestParam @NotBlank @Size(max = CommitMessage.LONGEST_BODY) String reason,
            @AuthenticationPrincipal Caller caller) {
        Project found = projects.get(project, caller);
        Address address = Routes.unit(unit);
        rescued.recover(found, env, address, reason, caller);
        EnvironmentState state = found.recent().environment(env);
        return UnitStatus.of(address, state.desired(), state.observed());
    }
}
