package io.stackgate.workflow.write.proof;

import io.stackgate.base.tree.Revision;
import io.stackgate.base.tree.Tree;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Family;
import io.stackgate.outside.git.ObjectStore;
import io.stackgate.project.EnvironmentState;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The part of a source environment that a promotion rests on.
 *
 * @param covers whether a Unit belongs to that part, also one that has been removed from it
 */
public record ProvingUnits(EnvironmentState source, Predicate<Address> covers) {
    public static ProvingUnits whole(EnvironmentState source) {
        return new ProvingUnits(source, unit -> true);
    }

    /** Whether any of its Units, or the evidence for one, was different at those revisions. */
    public boolean differsFrom(Revision desired, @Nullable Revision observed) {
        ObjectStore objects = source.snapshot().objects();
        if (!objects.has(desired) || (observed != null && !objects.has(observed))) {
            return true;
        }
        return unitsDiffer(objects.tree(desired))
                || evidenceDiffers(observed == null ? objects.emptyTree() : objects.tree(observed));
    }

    boolean unitsDiffer(Tree other) {
        return source.desired().at(other).changedIn(source.desired()).stream()
                .anyMatch(id -> id.family() == Family.UNIT && covers.test(id.address()));
    }

    boolean evidenceDiffers(Tree other) {
        return source.observed().at(other).changedIn(source.observed()).stream().anyMatch(covers);
    }
}
