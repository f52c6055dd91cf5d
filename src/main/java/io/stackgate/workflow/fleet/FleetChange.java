package io.stackgate.workflow.fleet;

import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.state.DesiredState;
import io.stackgate.workflow.review.Change;
import java.util.List;
import java.util.stream.Stream;

/** An upload to one of a fleet's clusters that awaits review, and what it would do to the fleet's stacks there. */
record FleetChange(Change change, String fleet, DesiredState before, DesiredState after) {

    String cluster() {
        return change.environment();
    }

    /** Whether it takes a stack that the cluster has to another base, as a wave does. */
    boolean updates(String stack) {
        return has(before, stack) && has(after, stack) && altered().anyMatch(stack::equals);
    }

    /** Whether it would leave any stack that it alters otherwise than as these placements have it. */
    boolean contradicts(List<Fleet.Deployment> placed) {
        return altered().anyMatch(stack -> contradicts(placed, stack));
    }

    boolean contradicts(List<Fleet.Deployment> placed, String stack) {
        return placed.stream()
                .filter(deployment -> deployment.stack().equals(stack))
                .findFirst()
                .map(deployment -> !brings(deployment))
                .orElseGet(() -> has(after, stack));
    }

    /** Whether the cluster would have the base with it. */
    boolean brings(Fleet.Deployment deployment) {
        return has(after, deployment.stack())
                && FleetSnapshot.behind(deployment, after, fleet).isEmpty();
    }

    private Stream<String> altered() {
        return before.changedIn(after).stream()
                .filter(id -> id.family() == Family.STACK || id.family() == Family.STACK_TEMPLATE)
                .map(ResourceId::name);
    }

    private boolean has(DesiredState state, String stack) {
        return FleetSnapshot.template(stack, state, fleet).isPresent();
    }
}
