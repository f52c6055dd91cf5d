package io.stackgate.workflow.write.releases;

import io.stackgate.model.app.AppRelease;
import io.stackgate.outside.git.BranchChange;
import io.stackgate.project.BranchesMoved;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.SignedBranches;
import io.stackgate.project.Snapshot;
import java.util.ArrayList;
import java.util.List;

/** A Release that a push has brought to an environment. */
public record AppMove(String environment, AppRelease release, Stay stay) {
    public static List<AppMove> in(BranchesMoved push) {
        Snapshot before = new Snapshot(push.project(), push.before());
        Snapshot after = new Snapshot(push.project(), push.after());
        List<AppMove> moves = new ArrayList<>();
        push.before().movesTo(push.after()).stream()
                .map(BranchChange::branch)
                .filter(branch -> branch.startsWith(SignedBranches.DEPLOYMENTS))
                .forEach(branch -> {
                    EnvironmentState then = before.environment(branch.substring(SignedBranches.DEPLOYMENTS.length()));
                    EnvironmentState now = after.environment(then.name());
                    DeploymentLog log = DeploymentLog.of(now);
                    DeploymentLog.of(then).tree().changedPaths(log.tree()).stream()
                            .filter(path -> path.contains("/stays/"))
                            .forEach(path -> RunningApp.in(now, path.split("/", 2)[0])
                                    .map(RunningApp::release)
                                    .filter(release -> path.equals(DeploymentLog.path(release)))
                                    .flatMap(ReleaseLog.of(after)::find)
                                    .ifPresent(release -> log.stay(release.name())
                                            .ifPresent(stay -> moves.add(new AppMove(now.name(), release, stay)))));
                });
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
