package io.stackgate.query.history;

import static java.util.Objects.requireNonNullElse;

import io.stackgate.outside.git.Commit;
import io.stackgate.outside.git.CommitMessage;
import io.stackgate.outside.git.ObjectStore;
import io.stackgate.project.EnvironmentState;
import io.stackgate.query.Page;
import io.stackgate.workflow.review.ChangeLog;
import io.stackgate.workflow.write.proof.Trailers;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A search of an environment's history. What is null does not narrow it.
 *
 * @param search text in the subject, the message or the author's name, or the start of the revision
 */
public record Timeline(@Nullable String operation, @Nullable String search) {
    public static final Timeline WHOLE = new Timeline(null, null);

    /** Newest first, starting below {@code after}. Only the commits that match are compared with their parents. */
    public Page<HistoryEntry> page(EnvironmentState state, @Nullable String after, int limit) {
        ChangeLog changes = new ChangeLog(state.snapshot());
        Page<Commit> found = Page.of(
                commits(state, after), limit, commit -> commit.revision().hex());
        return new Page<>(
                found.items().stream()
                        .map(commit -> HistoryEntry.of(commit, state, changes))
                        .toList(),
                found.next());
    }

    public Stream<Commit> commits(EnvironmentState state, @Nullable String after) {
        ObjectStore objects = state.snapshot().objects();
        Stream<Commit> all = after == null
                ? state.desiredRevision().stream().flatMap(objects::history)
                : objects.history(state.pastDesired("after", after)).skip(1);
        return all.filter(this::accepts);
    }

    private boolean accepts(Commit commit) {
        CommitMessage message = commit.message();
        String wanted = requireNonNullElse(search, "").strip().toLowerCase(Locale.ROOT);
        return (operation == null || message.trailer(Trailers.OPERATION).equals(Optional.of(operation)))
                && (commit.revision().hex().startsWith(wanted)
                        || Stream.of(
                                        message.subject(),
                                        message.body(),
                                        commit.author().name())
                                .anyMatch(text -> text.toLowerCase(Locale.ROOT).contains(wanted)));
    }
}
