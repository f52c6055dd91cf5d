package io.stackgate.workflow.app;

import static java.util.stream.Collectors.toSet;

import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Revision;
import io.stackgate.base.tree.Tree;
import io.stackgate.model.app.AppInputs;
import io.stackgate.model.app.AppRelease;
import io.stackgate.model.app.CarriedRelease;
import io.stackgate.outside.git.Commit;
import io.stackgate.outside.git.ObjectStore;
import io.stackgate.project.Snapshot;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the commits that a Release brings to an App. */
final class ReleaseCommits {
    private static final int SEARCHED = 5000;
    private static final int SEARCHED_FOR_THE_FIRST = 100;
    private static final int LISTED = 100;

    private ReleaseCommits() {}

    /** Along first parents, so a merge stands for its branch. */
    static List<CarriedRelease.SourceCommit> between(
            Snapshot snapshot, Optional<AppRelease> running, AppRelease release) {

        if (running.filter(now -> now.inputs().equals(release.inputs())).isPresent()) {
            return List.of();
        }
        Set<String> paths = Stream.concat(running.stream(), Stream.of(release))
                .flatMap(one -> pathsOf(snapshot, one).stream())
                .collect(toSet());
        return touching(
                        snapshot,
                        running.map(AppRelease::revision),
                        release.revision(),
                        paths,
                        running.isEmpty() ? SEARCHED_FOR_THE_FIRST : SEARCHED)
                .map(commit -> new CarriedRelease.SourceCommit(
                        commit.revision(),
                        Wording.cut(commit.message().subject(), 200),
                        Wording.cut(Wording.oneLine(commit.author().name()), 100)))
                .toList();
    }

    static Stream<Commit> touching(
            Snapshot snapshot, Optional<Revision> known, Revision head, Set<String> paths, int searched) {
        ObjectStore objects = snapshot.objects();
        return objects.history(head)
                .limit(searched)
                .takeWhile(commit -> !known.equals(Optional.of(commit.revision())))
                .filter(commit ->
                        snapshot.tree(commit.firstParent()).changedPaths(objects.tree(commit.revision())).stream()
                                .anyMatch(paths::contains))
                .takeWhile(commit -> known.filter(old -> objects.isAncestor(commit.revision(), old))
                        .isEmpty())
                .limit(LISTED);
    }

    private static Set<String> pathsOf(Snapshot snapshot, AppRelease release) {
        return new Faults()
                .attempt(() -> {
                    Tree commit = snapshot.objects().tree(release.revision());
                    return AppInputs.of(
                                    snapshot.appsIn(commit).require(release.app()),
                                    commit,
                                    snapshot.project().catalog())
                            .paths();
                })
                .orElse(Set.of());
    }
}
