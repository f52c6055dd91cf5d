package io.stackgate.query.history;

import io.stackgate.base.tree.Revision;
import io.stackgate.model.diff.Diff;
import io.stackgate.model.state.DesiredState;
import io.stackgate.outside.git.Commit;
import io.stackgate.outside.git.ObjectStore;
import io.stackgate.project.EnvironmentState;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Compares two revisions of one environment. */
public final class RevisionComparison {
    private RevisionComparison() {}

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
