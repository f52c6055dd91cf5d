package io.stackgate.review;

import io.stackgate.change.Reproject;
import io.stackgate.change.Rollback;
import io.stackgate.change.Trailers;
import io.stackgate.git.Commit;
import io.stackgate.git.ObjectStore;
import io.stackgate.project.EnvironmentState;
import io.stackgate.resource.DesiredState;
import io.stackgate.resource.ResourceId;
import io.stackgate.tree.Revision;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** What has reached the desired branch since a Change's candidate was made. */
final class CommitsSince {
    /** These follow from other decisions, or take one back, and so overtake nothing. */
    private static final Set<String> NOT_OVERTAKING = Set.of(Rollback.TYPE, Reproject.TYPE);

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

    /** A rollback of something that the Change touches. A commit by other hands may be one too. */
    Optional<Commit> rollback() {
        return commits.stream()
                .filter(commit -> commit.message()
                        .trailer(Trailers.OPERATION)
                        .orElse(Rollback.TYPE)
                        .equals(Rollback.TYPE))
                .filter(commit ->
                        !Collections.disjoint(before(commit).changedIn(after(commit)), base.changedIn(candidate)))
                .findFirst();
    }

    /** The last of the later Changes that have, between them, changed everything that this one would. */
    Optional<Standing.Overtaken> overtaker() {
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
                .map(commit -> new Standing.Overtaken(Integer.toString(changeOf(commit)), commit.revision()));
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
