package io.stackgate.model.projection;

import static java.util.stream.Collectors.toSet;

import io.stackgate.base.problem.Origin;
import io.stackgate.model.desired.ProjectionContext;
import io.stackgate.model.desired.Stack;
import io.stackgate.model.desired.UnitKind;
import io.stackgate.model.desired.UnitSpec;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Metadata;
import io.stackgate.model.resource.Reference;
import io.stackgate.model.source.UnitTemplate;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * One Unit that is to be resolved.
 *
 * @param spec the authored spec with its defaults, references still open
 * @param stack the Stack that owns it, as it is about to be
 * @param metadata what it has or is to have
 * @param origin where its spec was written
 */
record UnitTask(
        Address address,
        UnitKind kind,
        ObjectNode spec,
        UnitSpec.@Nullable Source source,
        @Nullable Stack stack,
        Metadata metadata,
        ProjectionContext context,
        Origin origin) {

    /** A name in a reference is local to the Stack. */
    Address scoped(Address written) {
        return stack == null ? written : stack.scoped(written);
    }

    Set<Address> producers() {
        if (stack != null) {
            return stack.producersOf(new UnitTemplate(kind.apiVersion(), kind.name(), spec, List.of()));
        }
        return Reference.in(spec)
                .flatMap(reference -> reference instanceof Reference.ToEvidence evidence
                        ? Stream.of(evidence.unit())
                        : Stream.empty())
                .collect(toSet());
    }
}
