package io.stackgate.workflow.write;

import io.stackgate.model.desired.Resource;
import io.stackgate.model.desired.Unit;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.resource.Stored;
import io.stackgate.model.state.DesiredEdit;
import io.stackgate.model.state.DesiredState;
import io.stackgate.model.state.IndexQuery;
import io.stackgate.outside.git.CommitMessage;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * The second step of deleting: removes the Units whose teardown is proven, then the Stacks and templates that this has
 * left empty. It only finishes what was decided when they were marked, so it is not reviewed again.
 *
 * @param roots those to look at; empty for all that are being deleted
 */
public record Finalize(List<String> roots) implements Operation {

    public static Finalize of(Collection<ResourceId> roots) {
        return new Finalize(roots.stream().map(ResourceId::selector).toList());
    }

    @Override
    public String type() {
        return "finalize";
    }

    @Override
    public boolean needsReview() {
        return false;
    }

    @Override
    public Candidate plan(OperationContext context) {
        DesiredState desired = context.desired();
        DesiredEdit edit = desired.edit(context.defaultFormat());
        Set<ResourceId> removed = new TreeSet<>();
        Set<String> chosen = Set.copyOf(roots);
        List<ResourceId> deleting = desired.select(IndexQuery.DELETING).stream()
                .filter(id -> chosen.isEmpty() || chosen.contains(id.root().selector()))
                .toList();
        // Units go before their Stacks, and those before their templates, which is the reverse of the order of ids.
        for (ResourceId id : deleting.stream().sorted(Comparator.reverseOrder()).toList()) {
            Stored<Resource> stored = desired.resource(id).orElseThrow();
            boolean due = switch (id.family()) {
                case UNIT -> context.state().observed().provesTeardown((Unit) stored.value());
                case STACK ->
                    desired.unitsOf(id.name()).stream().map(Address::id).allMatch(removed::contains);
                default -> removed.containsAll(desired.select(IndexQuery.stacksOf(id.name())));
            };
            if (due) {
                edit.bury(stored, context.state().environment().leaseRef());
                removed.add(id);
            }
        }
        List<ResourceId> named = removed.stream()
                .filter(id -> id.root().equals(id) || !removed.contains(id.root()))
                .toList();
        return Candidate.of(
                edit.build(),
                CommitMessage.of("Finish deleting " + Apply.describe(named) + " from "
                        + context.state().name()));
    }
}
