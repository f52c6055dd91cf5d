package io.stackgate.workflow.write;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.stackgate.base.document.Digest;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.state.DesiredState;
import io.stackgate.outside.git.Commit;
import io.stackgate.project.EnvironmentState;
import io.stackgate.workflow.write.proof.Trailers;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Marks a write that takes something back without being a rollback: to an older commit, or to before a hotfix or a rollback. */
public final class RegressionMarker {
    private static final int COMMITS_SEARCHED = 200;
    private static final int REMEMBERED = 10;

    /** The latest hotfixes and rollbacks up to a desired commit, newest first. */
    private static final Cache<Revision, List<Commit>> INTERVENTIONS =
            Caffeine.newBuilder().maximumSize(1000).executor(Runnable::run).build();

    private RegressionMarker() {}

    static Candidate marking(Candidate candidate, EnvironmentState base, Operation operation) {
        if (!operation.isPlainApply() && !(operation instanceof Promote)) {
            return candidate;
        }
        DesiredState before = base.desired();
        DesiredState after = candidate.state();
        Map<ResourceId, String> marks = new TreeMap<>();
        List<ResourceId> older = toOlderCommits(base, after);
        boolean withTemplate = older.stream().anyMatch(id -> id.family() == Family.STACK_TEMPLATE);
        older.stream()
                .filter(id ->
                        id.family() == Family.STACK_TEMPLATE || !withTemplate || before.differsInContent(id, after))
                .forEach(id -> marks.put(
                        id,
                        "goes back from commit %s to the older %s"
                                .formatted(
                                        commitOf(id, before).orElseThrow().abbreviated(),
                                        commitOf(id, after).orElseThrow().abbreviated())));
        undone(base, after, operation).forEach(marks::putIfAbsent);
        if (marks.isEmpty()) {
            return candidate;
        }
        Map<String, List<ResourceId>> byMark = marks.keySet().stream()
                .collect(groupingBy(id -> requireNonNull(marks.get(id)), LinkedHashMap::new, toList()));
        return candidate
                .warning(byMark.entrySet().stream()
                        .map(mark -> "This " + mark.getKey() + " for " + Wording.list(mark.getValue()) + ".")
                        .toList())
                .saying(candidate.message().with(Trailers.GOES_BACK, Wording.list(marks.keySet())));
    }

    /** What would lose a hotfix or a rollback, each with words for that. */
    public static Map<ResourceId, String> undone(EnvironmentState base, DesiredState after, Operation operation) {
        DesiredState before = base.desired();
        List<Commit> interventions = interventions(base).stream()
                .filter(commit -> operation instanceof Promote || isRollback(commit))
                .toList();
        boolean promotedInto = !base.environment().allowedSources().isEmpty();
        Map<ResourceId, String> marks = new TreeMap<>();
        for (ResourceId id :
                promotedInto || !interventions.isEmpty() ? before.changedIn(after) : Set.<ResourceId>of()) {
            if (before.isLive(id) && after.isLive(id)) {
                interventions.stream()
                        .filter(commit -> undoes(commit, id, base, after))
                        .findFirst()
                        .map(commit -> "undoes the " + (isRollback(commit) ? "rollback " : "hotfix ")
                                + commit.revision().abbreviated())
                        .or(() -> promotedInto ? lackedCommit(id, base, after) : Optional.empty())
                        .ifPresent(mark -> marks.put(id, mark));
            }
        }
        return marks;
    }

    /** The templates and Units that would move to an ancestor of the commit that they are at. */
    public static List<ResourceId> toOlderCommits(EnvironmentState base, DesiredState after) {
        return base.desired().changedIn(after).stream()
                .filter(id -> commitOf(id, base.desired())
                        .flatMap(live -> commitOf(id, after)
                                .filter(next -> !next.equals(live)
                                        && base.snapshot().objects().isAncestor(next, live)))
                        .isPresent())
                .toList();
    }

    private static boolean undoes(Commit commit, ResourceId id, EnvironmentState base, DesiredState after) {
        DesiredState prior =
                base.withDesired(commit.firstParent().orElseThrow()).desired();
        DesiredState made = base.withDesired(commit.revision()).desired();
        return new Faults()
                .attempt(() -> prior.isLive(id)
                        && prior.differsInContent(id, made)
                        && !made.differsInContent(id, base.desired())
                        && (!prior.differsInContent(id, after)
                                || (payloadOf(id, prior).equals(payloadOf(id, after))
                                        && !payloadOf(id, prior).equals(payloadOf(id, made)))))
                .orElse(false);
    }

    private static Optional<Digest> payloadOf(ResourceId id, DesiredState state) {
        return id.family() == Family.UNIT
                ? state.unit(id.address()).flatMap(unit -> unit.value().spec().payloadDigest())
                : Optional.empty();
    }

    /** A hotfix from a branch that was never merged. */
    private static Optional<String> lackedCommit(ResourceId id, EnvironmentState base, DesiredState after) {
        return commitOf(id, base.desired())
                .filter(live -> id.family() == Family.UNIT
                        && commitOf(id, after)
                                .filter(next -> !base.snapshot().objects().isAncestor(live, next))
                                .isPresent())
                .filter(live -> base.desired().differsInContent(id, after))
                .map(live -> "leaves out the commit " + live.abbreviated() + ", and so undoes any hotfix in it,");
    }

    private static Optional<Revision> commitOf(ResourceId id, DesiredState state) {
        return id.family() == Family.STACK
                ? Optional.empty()
                : state.resource(id)
                        .flatMap(stored -> stored.value().revisions().stream().findFirst());
    }

    private static List<Commit> interventions(EnvironmentState base) {
        boolean promotedInto = !base.environment().allowedSources().isEmpty();
        List<Commit> found = new ArrayList<>();
        Iterator<Commit> commits = base.desiredRevision()
                .map(base.snapshot().objects()::history)
                .orElseGet(Stream::empty)
                .limit(COMMITS_SEARCHED)
                .iterator();
        for (boolean known = false; !known && commits.hasNext(); ) {
            Commit commit = commits.next();
            String operation = commit.message().trailer(Trailers.OPERATION).orElse("");
            if (commit.firstParent().isPresent()
                    && (isRollback(commit)
                            || commit.message().trailer(Trailers.UNPROVEN).isPresent()
                            || (promotedInto && operation.equals("apply")))) {
                found.add(commit);
            }
            Optional<List<Commit>> earlier = commit.firstParent().map(INTERVENTIONS::getIfPresent);
            known = earlier.isPresent();
            earlier.ifPresent(found::addAll);
        }
        List<Commit> latest = found.stream().limit(REMEMBERED).toList();
        base.desiredRevision().ifPresent(head -> INTERVENTIONS.put(head, latest));
        return latest;
    }

    private static boolean isRollback(Commit commit) {
        return commit.message().trailer(Trailers.ROLLBACK_TO).isPresent();
    }
}
