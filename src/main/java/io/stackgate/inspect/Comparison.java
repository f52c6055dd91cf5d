package io.stackgate.inspect;

import io.stackgate.diff.Diff;
import io.stackgate.git.Commit;
import io.stackgate.git.ObjectStore;
import io.stackgate.project.EnvironmentState;
import io.stackgate.resource.DesiredState;
import io.stackgate.tree.Revision;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Compares two revisions of one environment. */
public final class Comparison {
    private Comparison() {}

    /** {@code to} defaults to the head, and {@code from} to the parent of {@code to}. */
    public static Diff of(EnvironmentState state, @Nullable String from, @Nullable String to) {
        ObjectStore objects = state.snapshot().objects();
        Optional<Revision> after = to == null ? state.desiredRevision() : Optional.of(state.pastDesired("to", to));
        Optional<Revision> before = from == null
                ? after.map(objects::commit).flatMap(Commit::firstParent)
                : Optional.of(state.pastDesired("from", from));
        Function<Optional<Revision>, DesiredState> at =
                revision -> state.desired().at(revision.map(objects::tree).orElseGet(objects::emptyTree));
        return new Diff(at.apply(before), at.apply(after), objects::tree);
    }
}
