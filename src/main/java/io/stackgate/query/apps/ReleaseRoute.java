package io.stackgate.query.apps;

import io.stackgate.model.app.AppRelease;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Snapshot;
import io.stackgate.workflow.write.releases.AppHistory;
import io.stackgate.workflow.write.releases.DeploymentLog;
import io.stackgate.workflow.write.releases.ReleaseLog;
import io.stackgate.workflow.write.releases.ReleaseOrder;
import io.stackgate.workflow.write.releases.RunningApp;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Where a Release goes without a person. That ends at a gate, and where a later Release has come first or this one's files were rolled back.
 *
 * @param environments in order, with those that it has reached
 * @param awaitedIn those to which its present turn has yet to bring it
 */
record ReleaseRoute(boolean overtaken, List<String> environments, List<String> awaitedIn) {
    static ReleaseRoute of(Snapshot snapshot, AppRelease release, List<EnvironmentState> all) {
        ReleaseLog log = ReleaseLog.of(snapshot);
        ReleaseOrder order = log.order(release.app());
        int turn = order.turnOf(release.number());
        if (order.recent().stream().noneMatch(one -> one.turn() == turn && log.isMerged(release.app(), one))) {
            return new ReleaseRoute(
                    turn == 0 && snapshot.holds(snapshot.refs().defaultBranch(), release.revision()),
                    List.of(),
                    List.of());
        }
        List<String> route = new ArrayList<>();
        List<String> awaited = new ArrayList<>();
        for (EnvironmentState state : all) {
            List<String> sources = state.environment().allowedSources();
            if (snapshot.apps()
                            .find(release.app())
                            .filter(app -> app.isAuto(state.name()))
                            .isEmpty()
                    || state.environment().isGated()
                    || (!sources.isEmpty() && sources.stream().noneMatch(route::contains))) {
                continue;
            }
            DeploymentLog there = DeploymentLog.of(state);
            int reached = Math.max(
                    Optional.ofNullable(there.history(release.app()).offered())
                            .map(AppHistory.Offer::turn)
                            .orElse(0),
                    RunningApp.in(state, release.app())
                            .map(running -> order.turnOf(running.release().number()))
                            .orElse(0));
            if (reached < turn && !there.wasRolledBack(release.name())) {
                awaited.add(state.name());
            }
            if (awaited.contains(state.name()) || there.stay(release.name()).isPresent()) {
                route.add(state.name());
            }
        }
        return new ReleaseRoute(false, route, awaited);
    }
}
