package io.stackgate.workflow.run;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Format;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Revision;
import io.stackgate.base.tree.TreeEdit;
import io.stackgate.model.desired.Unit;
import io.stackgate.model.observed.TeardownEvidence;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Family;
import io.stackgate.outside.git.BranchChange;
import io.stackgate.outside.git.CommitMessage;
import io.stackgate.outside.git.TransactionPlan;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Project;
import io.stackgate.project.roles.Caller;
import io.stackgate.project.roles.Role;
import io.stackgate.project.roles.Scope;
import io.stackgate.workflow.write.Finalize;
import io.stackgate.workflow.write.Operation;
import io.stackgate.workflow.write.Write;
import io.stackgate.workflow.write.WritePipeline;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** Records that what a Unit delivered is gone, and then finishes its deletion. */
@Component
public record Teardowns(WritePipeline pipeline, Clock clock) {

    /** An admin vouches for a teardown that no driver can prove. Returns the desired branch's new head. */
    public Revision finalizeByHand(
            Project project,
            String environment,
            Address address,
            String uid,
            String reason,
            @Nullable String overrideFreeze,
            Caller caller) {
        caller.requireSomewhere(Role.ADMIN, Scope.of(project.name(), environment));
        return project.write(environment, snapshot -> {
            EnvironmentState state = snapshot.environment(environment);
            Unit unit = state.desired()
                    .unit(address)
                    .orElseThrow(() -> Problem.notFound("There is no " + address.id() + " in " + environment + "."))
                    .value();
            caller.require(Role.ADMIN, state.scopeOf(address.id()));
            if (!unit.metadata().uid().value().equals(uid)) {
                throw new Problem(
                        ErrorCode.STALE_UID,
                        "%s has the uid %s, not %s. Look at it again."
                                .formatted(address.id(), unit.metadata().uid(), Wording.quote(uid)));
            }
            if (!unit.isDeleting()) {
                throw new Problem(ErrorCode.CONFLICT, address.id() + " is not being deleted. Delete it first.");
            }
            List<Address> dependents = Dependents.of(address, state);
            if (!dependents.isEmpty()) {
                throw new Problem(
                        ErrorCode.CONFLICT,
                        Wording.list(dependents) + " still depends on " + address + ". Delete or finalize that first.");
            }
            ObjectNode details =
                    Nodes.object().put("finalizedBy", caller.person().id()).put("reason", reason);
            Write write = new Write(environment, caller, finalizing(unit), false, null, reason, overrideFreeze);
            List<BranchChange> changes = evidence(state, unit, details, write, List.of());
            changes.addAll(finish(state, changes, write));
            EnvironmentState after = snapshot.with(changes).environment(environment);
            return new TransactionPlan<>(after.desiredRevision().orElseThrow(), changes);
        });
    }

    /**
     * A worker stops at the evidence, and so does anyone whom a rule refuses, as in a freeze: dropping a payload makes Argo CD prune. The main
     * instance finishes the deletion when it can.
     */
    List<BranchChange> record(
            EnvironmentState state, Unit unit, ObjectNode details, Caller caller, List<BranchChange> release) {
        Write write = Write.of(state.name(), caller, finalizing(unit));
        List<BranchChange> changes = evidence(state, unit, details, write, release);
        try {
            changes.addAll(finish(state, changes, write));
        } catch (Problem refused) {
            if (refused.code().isTransient()) {
                throw refused;
            }
        }
        return changes;
    }

    /** The evidence takes the Receipt's place. */
    private List<BranchChange> evidence(
            EnvironmentState state, Unit unit, ObjectNode details, Write write, List<BranchChange> release) {
        Address address = unit.address();
        TeardownEvidence evidence = TeardownEvidence.of(
                unit, state.desiredRevision().orElseThrow(), state.environment().leaseRef(), details);
        TreeEdit edit = state.observed().tree().edit();
        // If a rollback has taken the deletion back meanwhile, the Unit has to be delivered again, and a later deletion
        // torn down anew.
        if (!state.desired().isLive(address.id())) {
            edit.put(evidence.path(), Format.JSON.write(Binder.write(evidence)));
        }
        Stream.concat(
                        Stream.of(Family.RECEIPT.stem(address.value())),
                        unit.kind().artifacts().keySet().stream()
                                .map(name -> Family.ARTIFACT.stem(address + "/" + name)))
                .forEach(stem -> Format.EXTENSIONS.forEach(extension -> edit.remove(stem + extension)));
        CommitMessage message = CommitMessage.of("Record the teardown of " + address + " in " + state.name())
                .withBody(write.message());
        List<BranchChange> changes = new ArrayList<>(List.of(state.snapshot()
                .commit(state.environment().observedRef(), edit.build(), write.caller(), clock.instant(), message)));
        changes.addAll(release);
        changes.addAll(new Outcomes(state, address, clock.instant()).tornDown());
        return changes;
    }

    private List<BranchChange> finish(EnvironmentState state, List<BranchChange> evidence, Write write) {
        return state.project().settings().worker()
                ? List.of()
                : pipeline.plan(state.snapshot().with(evidence), write).changes();
    }

    private static Operation finalizing(Unit unit) {
        return Finalize.of(List.of(unit.address().id().root()));
    }
}
