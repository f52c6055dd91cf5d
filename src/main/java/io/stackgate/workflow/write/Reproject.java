package io.stackgate.workflow.write;

import static java.util.stream.Collectors.toCollection;

import io.stackgate.model.projection.Projected;
import io.stackgate.model.projection.Reprojection;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.state.DesiredState;
import io.stackgate.model.state.IndexQuery;
import io.stackgate.outside.git.CommitMessage;
import java.util.Collection;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Resolves Stacks again from desired state and current evidence alone.
 *
 * @param stacks those to resolve; empty for all that read evidence
 */
public record Reproject(List<String> stacks) implements Operation {

    public static final String TYPE = "reproject";

    public static Reproject ofStacks(Collection<String> stacks) {
        return new Reproject(List.copyOf(stacks));
    }

    /** The Stacks that read the evidence of any of these Units. */
    public static NavigableSet<String> consumers(DesiredState desired, Collection<Address> producers) {
        return stacks(
                producers.stream().flatMap(producer -> desired.select(IndexQuery.consumersOf(producer)).stream()));
    }

    @Override
    public String type() {
        return TYPE;
    }

    @Override
    public Candidate plan(OperationContext context) {
        DesiredState desired = context.state().desired();
        Collection<String> chosen = stacks.isEmpty()
                ? stacks(desired.select(IndexQuery.CONSUMERS).stream())
                : stacks.stream()
                        .filter(name -> desired.stack(name).isPresent())
                        .toList();
        Projected projected = Reprojection.of(context.scope(context.defaultFormat()), chosen);
        List<ResourceId> changed = desired.changedIn(projected.state()).stream()
                .map(ResourceId::root)
                .distinct()
                .toList();
        return Candidate.of(
                projected,
                CommitMessage.of("Fill new evidence into " + Apply.describe(changed) + " in "
                        + context.state().name()),
                null);
    }

    private static NavigableSet<String> stacks(Stream<ResourceId> consumers) {
        return consumers
                .filter(id -> id.family() == Family.STACK)
                .map(ResourceId::name)
                .collect(toCollection(TreeSet::new));
    }
}
