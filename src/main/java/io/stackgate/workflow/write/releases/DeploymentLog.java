package io.stackgate.workflow.write.releases;

import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Tree;
import io.stackgate.base.tree.TreeEdit;
import io.stackgate.model.app.Check;
import io.stackgate.model.app.CheckState;
import io.stackgate.model.app.ReleaseName;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.state.DesiredState;
import io.stackgate.model.state.UnitStatus;
import io.stackgate.outside.git.BranchChange;
import io.stackgate.outside.git.CommitMessage;
import io.stackgate.outside.git.SignedRecordBranch;
import io.stackgate.project.BranchesMoved;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.SignedBranches;
import io.stackgate.project.Snapshot;
import io.stackgate.project.roles.Caller;
import io.stackgate.project.roles.Person;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Which Releases one environment has had and how they did, on a signed branch. It is evidence: what runs is in the desired branch alone. */
public record DeploymentLog(EnvironmentState state, Tree tree) {
    /** What a write that moves Apps says of itself. */
    public record Arrival(
            Person by, @Nullable String change, @Nullable String hotfix, boolean rollback, Instant time) {}

    /** Hears of one file that a push has changed. */
    interface ChangeListener {
        void changed(DeploymentLog before, DeploymentLog after, String path);
    }

    static void forEachChange(BranchesMoved push, ChangeListener listener) {
        push.before().movesTo(push.after()).stream()
                .map(BranchChange::branch)
                .filter(branch -> branch.startsWith(SignedBranches.DEPLOYMENTS))
                .forEach(branch -> {
                    String environment = branch.substring(SignedBranches.DEPLOYMENTS.length());
                    DeploymentLog before = of(new Snapshot(push.project(), push.before()).environment(environment));
                    DeploymentLog after = of(new Snapshot(push.project(), push.after()).environment(environment));
                    before.tree.changedPaths(after.tree).forEach(path -> listener.changed(before, after, path));
                });
    }

    public static DeploymentLog of(EnvironmentState state) {
        return new DeploymentLog(state, ledgerOf(state).read(state.snapshot().refs()));
    }

    public AppHistory history(String app) {
        return read(app + "/history.json", AppHistory.class).orElse(AppHistory.NONE);
    }

    public Optional<Stay> stay(ReleaseName release) {
        return read(path(release), Stay.class);
    }

    /** Whether it, or another Release that delivers the same here, was rolled back. */
    public boolean wasRolledBack(ReleaseName release) {
        return stay(release)
                .map(Stay::departure)
                .filter(left ->
                        left.abandoned() || history(release.app()).rolledBack().contains(left.fingerprint()))
                .isPresent();
    }

    /** What has to be published with any write, for the Apps that it moves. */
    public static List<BranchChange> noting(EnvironmentState base, DesiredState result, Arrival arrival) {
        EnvironmentState after = base.withDesired(result);
        Function<EnvironmentState, Function<String, Optional<RunningApp>>> running = state ->
                app -> new Faults().attempt(() -> RunningApp.in(state, app)).flatMap(found -> found);
        List<String> moved = base.desired().changedIn(result).stream()
                .filter(id -> id.family() == Family.STACK)
                .map(ResourceId::name)
                .filter(app -> !running.apply(base)
                        .apply(app)
                        .map(RunningApp::release)
                        .equals(running.apply(after).apply(app).map(RunningApp::release)))
                .toList();
        if (moved.isEmpty()) {
            return List.of();
        }
        DeploymentLog log = of(base);
        TreeEdit edit = log.tree.edit();
        moved.forEach(app -> log.note(
                app, running.apply(base).apply(app), running.apply(after).apply(app), arrival, edit));
        return List.of(log.write(
                edit, Caller.SERVICE, arrival.time, "Note the move of " + Wording.list(moved) + " in " + base.name()));
    }

    public BranchChange offer(String app, AppHistory.Offer offer, Caller caller, Instant time) {
        AppHistory history = history(app);
        return write(
                tree.edit()
                        .put(
                                app + "/history.json",
                                ReleaseLog.json(new AppHistory(history.earlier(), history.rolledBack(), offer))),
                caller,
                time,
                "Note what automation has offered of " + app);
    }

    private void note(
            String app, Optional<RunningApp> leaving, Optional<RunningApp> arriving, Arrival arrival, TreeEdit edit) {
        AppHistory history = history(app);
        if (!leaving.map(RunningApp::fingerprint).equals(arriving.map(RunningApp::fingerprint))) {
            leaving.ifPresent(left ->
                    CheckLog.of(left).edit(edit, record -> record.cutOff("The Release was replaced.", arrival.time)));
        }
        if (leaving.isPresent()) {
            RunningApp left = leaving.get();
            history = history.leftBy(left, arrival.rollback);
            Stay stay =
                    stay(left.release()).orElseGet(() -> new Stay(arrival.time, arrival.by, null, null, false, null));
            edit.put(
                    path(left.release()),
                    ReleaseLog.json(new Stay(
                            stay.arrivedAt(),
                            stay.by(),
                            stay.change(),
                            stay.hotfix(),
                            stay.restored(),
                            departure(left, arrival.rollback ? null : stay.departure(), arrival))));
        }
        if (arriving.isPresent()) {
            ReleaseName release = arriving.get().release();
            Optional<Stay> before = stay(release);
            // What was rolled back has to prove itself anew.
            Stay.Departure earlier = before.map(Stay::departure)
                    .filter(unused -> !wasRolledBack(release))
                    .orElse(null);
            String hotfix = arrival.rollback ? before.map(Stay::hotfix).orElse(null) : arrival.hotfix;
            edit.put(
                    path(release),
                    ReleaseLog.json(
                            new Stay(arrival.time, arrival.by, arrival.change, hotfix, arrival.rollback, earlier)));
            boolean anew = history.rolledBack().contains(arriving.get().fingerprint());
            CheckLog.of(arriving.get())
                    .edit(
                            edit,
                            record -> (record.state() == CheckState.FAILED
                                            ? !arrival.rollback
                                            : anew
                                                    || !(record.state() == CheckState.PASSED
                                                            || record.state().isOpen()))
                                    ? record.beginning(
                                            arriving.get(),
                                            CheckState.WAITING,
                                            null,
                                            null,
                                            Caller.CHECKS.person(),
                                            false,
                                            arrival.time)
                                    : record);
            history = history.reachedBy(arriving.get());
        }
        edit.put(app + "/history.json", ReleaseLog.json(history));
    }

    /** One that has had its evidence before keeps that if it merely leaves again too soon. */
    private Stay.Departure departure(RunningApp left, Stay.@Nullable Departure earlier, Arrival arrival) {
        List<UnitStatus> statuses = left.statuses();
        Optional<String> lacking = left.lacking();
        if (earlier != null
                && lacking.isPresent()
                && earlier.fingerprint().equals(left.fingerprint())
                && statuses.stream().noneMatch(UnitStatus::hasFailed)) {
            return earlier;
        }
        boolean restorable = statuses.stream()
                .allMatch(status -> status.reconciliation() == UnitStatus.Reconciliation.CLEAN
                        || status.reconciliation() == UnitStatus.Reconciliation.MATERIALIZED);
        return new Stay.Departure(
                arrival.time,
                state.desiredRevision().orElseThrow(),
                state.observedRevision().orElse(null),
                left.fingerprint(),
                lacking.orElse(null),
                restorable,
                arrival.rollback,
                state.snapshot()
                        .apps()
                        .find(left.release().app())
                        .map(app -> app.checks(state.name()).stream()
                                .map(Check::name)
                                .toList())
                        .orElse(null));
    }

    BranchChange write(TreeEdit edit, Caller caller, Instant time, String subject) {
        return ledgerOf(state)
                .write(
                        state.snapshot().refs(),
                        edit.build(),
                        List.of(),
                        caller.author(),
                        time,
                        caller.requesting(CommitMessage.of(subject)));
    }

    <T> Optional<T> read(String path, Class<T> type) {
        return tree.file(path).map(file -> state.project().catalog().read(tree, file, type));
    }

    private static SignedRecordBranch ledgerOf(EnvironmentState state) {
        return state.project().ledger(SignedBranches.DEPLOYMENTS + state.name());
    }

    static String path(ReleaseName release) {
        return release.app() + "/stays/" + release.number() + ".json";
    }
}
