package io.stackgate.workflow.app;

import io.stackgate.base.tree.Revision;
import io.stackgate.model.app.AppRelease;
import io.stackgate.model.desired.Unit;
import io.stackgate.model.desired.UnitSpec;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.resource.Stored;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Snapshot;
import io.stackgate.workflow.write.releases.ReleaseLog;
import io.stackgate.workflow.write.releases.RunningApp;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Finds the merged source commits that a step from one desired state to another brings. */
public final class CarriedCommits {
    private static final int SEARCHED = 1000;
    private static final int LISTED = 50;

    private CarriedCommits() {}

    /** The commits that Apps and Units move to, and those on the way that touch their files. */
    public static List<Revision> between(EnvironmentState before, EnvironmentState after) {
        Snapshot snapshot = after.snapshot();
        Set<Revision> commits = new LinkedHashSet<>();
        Map<List<Revision>, Set<String>> moves = new LinkedHashMap<>();
        Function<EnvironmentState, Function<String, Optional<AppRelease>>> release = state ->
                app -> RunningApp.in(state, app).map(RunningApp::release).flatMap(ReleaseLog.of(snapshot)::find);
        for (ResourceId id : before.desired().changedIn(after.desired())) {
            if (after.desired().isOfAnApp(id.root())) {
                Optional<AppRelease> was = release.apply(before).apply(id.root().name());
                release.apply(after)
                        .apply(id.root().name())
                        .filter(now -> id.family() == Family.STACK && !was.equals(Optional.of(now)))
                        .ifPresent(now -> {
                            commits.add(now.revision());
                            ReleaseCommits.between(snapshot, was, now).stream()
                                    .filter(unused -> was.isPresent())
                                    .forEach(commit -> commits.add(commit.revision()));
                        });
            } else if (id.family() == Family.UNIT) {
                Optional<Unit> was = before.desired().unit(id.address()).map(Stored::value);
                after.desired()
                        .unit(id.address())
                        .map(Stored::value)
                        .filter(unit ->
                                !unit.isDeleting() && !was.map(Unit::content).equals(Optional.of(unit.content())))
                        .ifPresent(unit -> unit.source()
                                .map(UnitSpec.Source::revision)
                                .filter(snapshot.objects()::has)
                                .ifPresent(to -> {
                                    Revision from = was.flatMap(Unit::source)
                                            .map(UnitSpec.Source::revision)
                                            .orElse(to);
                                    commits.add(to);
                                    moves.computeIfAbsent(List.of(from, to), unused -> new HashSet<>())
                                            .addAll(unit.spec()
                                                    .filesRead(
                                                            snapshot.objects().tree(to)));
                                }));
            }
        }
        moves.forEach((move, paths) -> ReleaseCommits.touching(
                        snapshot, Optional.of(move.get(0)), move.get(1), paths, SEARCHED)
                .forEach(commit -> commits.add(commit.revision())));
        return commits.stream()
                .filter(commit -> snapshot.holds(snapshot.refs().defaultBranch(), commit))
                .limit(LISTED)
                .toList();
    }
}
