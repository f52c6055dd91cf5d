package io.stackgate.workflow.review;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.desired.Promotion;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.state.DesiredState;
import io.stackgate.outside.git.Commit;
import io.stackgate.outside.git.ObjectStore;
import io.stackgate.project.EnvironmentState;
import io.stackgate.workflow.write.Reproject;
import io.stackgate.workflow.write.Rollback;
import io.stackgate.workflow.write.proof.Trailers;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What has reached the desired branch since a Change's candidate was made. */
final class CommitsSince {
    /** These follow from other decisions, or take one back, and so overtake nothing. */
    private static final Set<String> NOT_OVERTAKING = Set.of(Rollback.TYPE, Reproject.TYPE);

    /** How many commits are read if the branch no longer has the Change's base. */
    private static final int AFTER_A_REWIND = 200;

    /** Every open Change asks about every commit. */
    private static final Cache<Revision, Set<ResourceId>> CHANGED = Caffeine.newBuilder()
            .maximumWeight(100_000)
            .weigher((Revision commit, Set<ResourceId> changed) -> 1 + changed.size())
            .executor(Runnable::run)
            .build();

    private final ChangeRecord change;
    private final EnvironmentState now;
    private final DesiredState base;
    private final DesiredState candidate;

    /** Newest first. */
    private final List<Commit> commits;

    CommitsSince(ChangeRecord change, EnvironmentState now) {
        this.change = change;
        this.now = now;
        Revision start = change.proposal().base();
        base = now.withDesired(start).desired();
        candidate = now.withDesired(change.proposal().revision()).desired();
        commits = now.desiredRevision().stream()
                .flatMap(now.snapshot().objects()::history)
                .takeWhile(commit -> !commit.revision().equals(start))
                .limit(now.snapshot().holds(now.environment().desiredRef(), start) ? Long.MAX_VALUE : AFTER_A_REWIND)
                .toList();
    }

    /** The commit that brought the candidate in. A squash leaves no trace but the files, so those are looked for too. */
    Optional<Revision> arrival(boolean overlaps) {
        ObjectStore objects = now.snapshot().objects();
        if (now.snapshot()
                .holds(now.environment().desiredRef(), change.proposal().revision())) {
            return Optional.of(change.proposal().revision());
        }
        if (!overlaps) {
            return Optional.empty();
        }
        List<String> paths = base.tree().changedPaths(candidate.tree());
        List<String> telling =
                paths.stream().filter(path -> !DesiredState.isShared(path)).toList();
        Predicate<Revision> holds = revision -> (telling.isEmpty() ? paths : telling)
                .stream()
                        .allMatch(path -> objects.tree(revision)
                                .entry(path)
                                .equals(candidate.tree().entry(path)));
        return commits.stream()
                .filter(commit -> objects.isOurs(commit.revision())
                        ? changeOf(commit) == change.id()
                        : holds.test(commit.revision())
                                && commit.firstParent().filter(holds).isEmpty())
                .map(Commit::revision)
                .findFirst();
    }

    /** A commit that has taken back something which the Change touches: a rollback, or any that has restored what it replaces. */
    Optional<Commit> rollback() {
        Set<ResourceId> touched = commits.isEmpty() ? Set.of() : base.changedIn(candidate);
        return commits.stream()
                .filter(commit -> changedBy(commit).stream()
                        .filter(touched::contains)
                        .anyMatch(id ->
                                commit.message().trailer(Trailers.ROLLBACK_TO).isPresent()
                                        || (before(commit).differsInContent(id, base)
                                                && !after(commit).differsInContent(id, base))))
                .findFirst();
    }

    private Set<ResourceId> changedBy(Commit commit) {
        return CHANGED.get(
                commit.revision(),
                unused -> new Faults()
                        .<Set<ResourceId>>attempt(() -> before(commit).changedIn(after(commit)))
                        .orElse(Set.of()));
    }

    /** The last of the later Changes that have, between them, changed everything that this one would. */
    Optional<CandidateStatus.Overtaken> overtaker() {
        List<Commit> later = commits.stream()
                .filter(commit -> changeOf(commit) > change.id()
                        && !NOT_OVERTAKING.contains(
                                commit.message().trailer(Trailers.OPERATION).orElse(""))
                        && now.snapshot().objects().isOurs(commit.revision()))
                .toList();
        if (later.isEmpty()) {
            return Optional.empty();
        }
        Set<ResourceId> touched = base.changedIn(candidate);
        List<ResourceId> inContent = touched.stream()
                .filter(id -> base.differsInContent(id, candidate))
                .toList();
        int newest = later.size();
        for (ResourceId id : inContent.isEmpty() ? touched : inContent) {
            OptionalInt by = IntStream.range(0, later.size())
                    .filter(i -> inContent.isEmpty()
                            ? !before(later.get(i))
                                    .resource(id)
                                    .equals(after(later.get(i)).resource(id))
                            : before(later.get(i)).differsInContent(id, after(later.get(i))))
                    .findFirst();
            if (by.isEmpty()) {
                return Optional.empty();
            }
            newest = Math.min(newest, by.getAsInt());
        }
        return later.stream()
                .skip(newest)
                .findFirst()
                .map(commit -> new CandidateStatus.Overtaken(Integer.toString(changeOf(commit)), commit.revision()));
    }

    /** The roots that have been written from a later source commit. A Stack that was sent comes from no commit, so it may be left out. */
    List<ResourceId> rootsReadAfter(Revision source, boolean withoutStacks) {
        return commits.stream()
                .filter(commit -> Stream.of(Trailers.SPECIFICATION_REVISION, Trailers.SOURCE_REVISION)
                        .flatMap(trailer -> commit.message().trailer(trailer).flatMap(Revision::parse).stream())
                        .anyMatch(theirs -> isAfter(theirs, source)))
                .flatMap(commit -> changedBy(commit).stream()
                        .filter(id -> id.root().equals(id) && !(withoutStacks && id.family() == Family.STACK))
                        .filter(id -> id.family() == Family.STACK_TEMPLATE
                                || before(commit).differsInContent(id, after(commit)))
                        // What has been rolled back since is no newer release.
                        .filter(id -> !after(commit).differsInContent(id, now.desired())
                                && (id.family() != Family.STACK_TEMPLATE
                                        || now.desired()
                                                .template(id.name())
                                                .flatMap(live -> live.value().revision())
                                                .filter(live -> !isAfter(live, source))
                                                .isEmpty())))
                .toList();
    }

    /** The later state of the same source from which a promotion has landed values that this result would change again. */
    Optional<Promotion.Source> newerSource(DesiredState result) {
        Promotion.Source ours = result.promotion().orElseThrow().value().source();
        return commits.stream()
                .filter(commit -> commit.message()
                        .trailer(Trailers.SOURCE_DESIRED_REVISION)
                        .flatMap(Revision::parse)
                        .filter(theirs -> isAfter(theirs, ours.desiredRevision()))
                        .isPresent())
                .filter(commit -> now.desired().changedIn(result).stream()
                        .filter(id -> id.family() == Family.UNIT
                                && result.unit(id.address())
                                        .filter(unit -> unit.value().inputs().isPromoted())
                                        .isPresent())
                        .anyMatch(id -> now.desired().differsInContent(id, result)
                                && before(commit).differsInContent(id, after(commit))))
                .findFirst()
                .flatMap(commit -> after(commit).promotion())
                .map(promotion -> promotion.value().source());
    }

    private boolean isAfter(Revision later, Revision earlier) {
        return !later.equals(earlier) && now.snapshot().objects().isAncestor(earlier, later);
    }

    /** 0 if the commit names none. */
    static int changeOf(Commit commit) {
        return commit.message()
                .trailer(Trailers.CHANGE)
                .filter(id -> id.matches("[0-9]{1,9}"))
                .map(Integer::valueOf)
                .orElse(0);
    }

    private DesiredState before(Commit commit) {
        return commit.firstParent()
                .map(parent -> now.withDesired(parent).desired())
                .orElseGet(() -> base.at(base.tree().cleared()));
    }

    private DesiredState after(Commit commit) {
        return now.withDesired(commit.revision()).desired();
    }
}
