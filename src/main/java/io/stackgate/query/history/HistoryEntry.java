package io.stackgate.query.history;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.diff.ResourceChange;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.state.DesiredState;
import io.stackgate.outside.git.Commit;
import io.stackgate.outside.git.CommitMessage;
import io.stackgate.outside.git.ObjectStore;
import io.stackgate.project.EnvironmentState;
import io.stackgate.query.Table;
import io.stackgate.workflow.review.ChangeLog;
import io.stackgate.workflow.review.ChangeRecord;
import io.stackgate.workflow.review.ChangeState;
import io.stackgate.workflow.write.proof.Trailers;
import io.stackgate.workflow.write.proof.Unproven;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One commit of a desired branch: who changed what, when, why, and who approved it.
 *
 * @param operation null for a commit that the service did not make
 * @param verified whether the commit bears the service's signature; if not, its author and message are only claims
 * @param approvals from the Change's signed record
 * @param unproven the Units that a promotion has changed to something which its source had not run
 * @param resources the first of those that changed; {@code resourceCount} has their number
 */
public record HistoryEntry(
        Revision revision,
        @Nullable Revision parent,
        Instant time,
        String author,
        String subject,
        @Nullable String message,
        @Nullable String operation,
        boolean verified,
        @Nullable String change,
        @Nullable ChangeState changeState,
        List<ChangeRecord.Review> approvals,
        List<Unproven> unproven,
        Map<String, String> trailers,
        List<ResourceChange> resources,
        int resourceCount) {
    private static final int RESOURCES_SHOWN = 20;

    private record Touched(List<ResourceChange> shown, int count) {}

    /** A commit's id fixes what it changes, and every lineage leads through the same few large commits. */
    private static final Cache<Revision, Touched> TOUCHED =
            Caffeine.newBuilder().maximumSize(2000).executor(Runnable::run).build();

    public static HistoryEntry of(Commit commit, EnvironmentState state, ChangeLog changes) {
        ObjectStore objects = state.snapshot().objects();
        Touched touched = TOUCHED.get(commit.revision(), unused -> touchedBy(commit, state));
        boolean verified = objects.isOurs(commit.revision());
        // A merge on the Git host has the candidate as its second parent.
        Optional<ChangeRecord> change = Stream.concat(
                        Stream.of(commit), commit.parents().stream().skip(1).map(objects::commit))
                .flatMap(merged -> changes.landedBy(merged).stream())
                .findFirst()
                .or(() -> verified ? Optional.empty() : changes.mergedAs(commit, state.name()));
        CommitMessage message = commit.message();
        return new HistoryEntry(
                commit.revision(),
                commit.firstParent().orElse(null),
                change.map(ChangeRecord::ending)
                        .map(ChangeRecord.Ending::time)
                        .orElse(commit.time())
                        .truncatedTo(ChronoUnit.SECONDS),
                commit.author().name(),
                message.subject(),
                message.body().isEmpty() ? null : message.body(),
                message.trailer(Trailers.OPERATION).orElse(null),
                verified,
                change.map(record -> Integer.toString(record.id())).orElse(null),
                change.map(ChangeRecord::ending).map(ChangeRecord.Ending::state).orElse(null),
                change.map(ChangeRecord::approvals).orElse(List.of()),
                change.map(record -> record.proposal().unproven()).orElseGet(() -> Unproven.in(message)),
                message.trailers(),
                touched.shown,
                touched.count);
    }

    private static Touched touchedBy(Commit commit, EnvironmentState state) {
        DesiredState before = state.desiredAt(commit.firstParent());
        DesiredState after = state.withDesired(commit.revision()).desired();
        NavigableSet<ResourceId> changed =
                new Faults().attempt(() -> before.changedIn(after)).orElseGet(TreeSet::new);
        List<ResourceChange> shown = changed.stream()
                .limit(RESOURCES_SHOWN)
                .flatMap(id -> new Faults().attempt(() -> ResourceChange.of(id, before, after)).stream())
                .toList();
        return new Touched(shown, changed.size());
    }

    @JsonProperty
    public List<String> approvedBy() {
        return approvals.stream().map(review -> review.reviewer().name()).toList();
    }

    public static Table table(List<HistoryEntry> entries) {
        return Table.of(
                List.of("REVISION", "TIME", "AUTHOR", "APPROVED BY", "SUBJECT", "MESSAGE"),
                entries,
                entry -> Stream.of(
                        entry.revision, entry.time, entry.author, entry.approvedBy(), entry.subject, entry.message));
    }
}
