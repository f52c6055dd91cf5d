package io.stackgate.workflow.run;

import static java.util.stream.Collectors.toSet;

import io.stackgate.base.problem.Problem;
import io.stackgate.base.tree.Oid;
import io.stackgate.model.desired.ResolvedInputs;
import io.stackgate.model.observed.Evidence;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.state.DesiredState;
import io.stackgate.model.state.IndexQuery;
import io.stackgate.model.state.UnitStatus;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.roles.Caller;
import io.stackgate.workflow.write.Finalize;
import io.stackgate.workflow.write.Operation;
import io.stackgate.workflow.write.Reproject;
import io.stackgate.workflow.write.Write;
import io.stackgate.workflow.write.WritePipeline;
import io.stackgate.workflow.write.WriteResult;
import io.stackgate.workflow.write.integrity.DamageCheck;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Carries a Run out, round by round. */
@Component
record RunExecutor(UnitWork work, WritePipeline pipeline, DamageCheck damage, LeaseKeeper leasing) {

    void execute(ActiveRun run) {
        run.log()
                .line("Started " + run.request().type() + " in " + run.environment() + " for "
                        + run.request().caller().person().name() + ".");
        leasing.freeAbandoned(run.project(), run.environment());
        Map<Address, Oid> tried = new HashMap<>();
        boolean again = true;
        while (again && !run.isCancelled()) {
            boolean converging = run.request().type() == RunRequest.Type.CONVERGE;
            if (converging && !run.project().settings().worker()) {
                catchUp(run);
            }
            EnvironmentState state = run.look();
            damage.requireSound(state);
            again = new RunRound(run, work, tried).perform(state) && converging;
        }
    }

    /** Takes up evidence that has come by other ways, and finishes the deletions that are proven. */
    private void catchUp(ActiveRun run) {
        EnvironmentState state = run.look();
        Set<Address> scope = run.request().scope(state);
        DesiredState desired = state.desired();
        List<String> consumers = desired.select(IndexQuery.CONSUMERS).stream()
                .filter(stack -> desired.membersOf(stack).stream()
                        .anyMatch(unit -> scope.contains(unit) && isBehind(unit, state)))
                .map(ResourceId::name)
                .toList();
        if (!consumers.isEmpty()) {
            submit(run, Reproject.ofStacks(consumers));
        }
        Set<ResourceId> roots = desired.select(IndexQuery.DELETING).stream()
                .filter(id -> run.request().units().isEmpty()
                        ? run.request().covers(id, state)
                        : id.family() == Family.UNIT
                                ? scope.contains(id.address())
                                : desired.membersOf(id).isEmpty()
                                        && id.family() == Family.STACK
                                        && run.request().covers(id, state))
                .map(ResourceId::root)
                .collect(toSet());
        if (!roots.isEmpty()) {
            submit(run, Finalize.of(roots));
        }
    }

    /** Whether a Unit waits for what has come since, or was resolved from evidence that has been replaced. */
    private static boolean isBehind(Address address, EnvironmentState state) {
        DesiredState desired = state.desired();
        if (desired.blocks().containsKey(address)) {
            return UnitStatus.of(address, desired, state.observed()).waitsFor().isEmpty();
        }
        ResolvedInputs inputs = desired.unit(address)
                .map(unit -> unit.value().spec().resolvedInputs())
                .orElse(null);
        return inputs != null
                && inputs.producers().stream()
                        .anyMatch(producer -> desired.unit(producer)
                                                .map(state.observed()::evidence)
                                                .orElse(null)
                                        instanceof Evidence.Current current
                                && !inputs.wasReadFrom(
                                        producer, current.receipt().blob(), current.digests()));
    }

    private void submit(ActiveRun run, Operation operation) {
        try {
            WriteResult result = pipeline.submit(run.project(), Write.of(run.environment(), Caller.SERVICE, operation));
            if (result.outcome() == WriteResult.Outcome.PROPOSED) {
                run.warn("New evidence waits for review as Change " + result.change() + ".");
            }
        } catch (Problem refused) {
            run.warn("Could not " + operation.type() + ": " + refused.detail());
        }
    }
}
