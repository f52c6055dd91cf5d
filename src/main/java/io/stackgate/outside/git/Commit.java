package io.stackgate.outside.git;

import io.stackgate.base.tree.Revision;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** A commit as history shows it. */
public record Commit(Revision revision, List<Revision> parents, Author author, Instant time, CommitMessage message) {

    /** Who a commit is attributed to. */
    public record Author(String name, String email) {}

    public Optional<Revision> firstParent() {
        return parents.stream().findFirst();
    }
}
