package io.stackgate.workflow.write.releases;

import io.stackgate.model.app.AppRelease;
import io.stackgate.project.BranchesMoved;
import io.stackgate.project.SignedBranches;
import io.stackgate.project.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A Release that a push has brought to an environment. */
public record AppMove(String environment, AppRelease release, Stay stay) {
    public static List<AppMove> in(BranchesMoved push) {
        List<AppMove> moves = new ArrayList<>();
        DeploymentLog.forEachChange(
                push,
                (before, after, path) -> Optional.of(path)
                        .filter(unused -> path.contains("/stays/"))
                        .flatMap(unused -> RunningApp.in(after.state(), path.split("/", 2)[0]))
                        .map(RunningApp::release)
                        .filter(release -> path.equals(DeploymentLog.path(release)))
                        .flatMap(ReleaseLog.of(after.state().snapshot())::find)
                        .ifPresent(release -> after.stay(release.name())
                                .ifPresent(stay ->
                                        moves.add(new AppMove(after.state().name(), release, stay)))));
        return moves;
    }

    public static List<AppRelease> releasesIn(BranchesMoved push) {
        return ReleaseLog.of(new Snapshot(push.project(), push.after()))
                .since(ReleaseLog.of(new Snapshot(push.project(), push.before())));
    }

    /** Cheap enough for the writing thread. */
    public static boolean mayBeIn(BranchesMoved push) {
        return push.after().branch(SignedBranches.RELEASES).isPresent();
    }
}
