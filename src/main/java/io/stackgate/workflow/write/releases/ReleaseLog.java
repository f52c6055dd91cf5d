package io.stackgate.workflow.write.releases;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.document.Digest;
import io.stackgate.base.document.Format;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.tree.Tree;
import io.stackgate.base.tree.TreeEdit;
import io.stackgate.model.app.AppRelease;
import io.stackgate.model.app.ReleaseName;
import io.stackgate.outside.git.BranchChange;
import io.stackgate.outside.git.CommitMessage;
import io.stackgate.project.SignedBranches;
import io.stackgate.project.Snapshot;
import io.stackgate.project.roles.Caller;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The Releases of a project's Apps, on a signed branch. Each commit keeps its Release's source commit reachable. */
public record ReleaseLog(Snapshot snapshot, Tree tree) {
    private record Pointer(int release) {}

    public static ReleaseLog of(Snapshot snapshot) {
        return new ReleaseLog(
                snapshot, snapshot.project().ledger(SignedBranches.RELEASES).read(snapshot.refs()));
    }

    public ReleaseOrder order(String app) {
        return read(app + "/order.json", ReleaseOrder.class).orElse(ReleaseOrder.NONE);
    }

    public Optional<AppRelease> find(ReleaseName name) {
        return read(path(name), AppRelease.class);
    }

    public AppRelease require(ReleaseName name) {
        return find(name).orElseThrow(() -> {
            int count = order(name.app()).count();
            return Problem.notFound("There is no Release %s. %s"
                    .formatted(
                            name,
                            count == 0
                                    ? "Make one with POST apps/" + name.app() + "/releases."
                                    : "The newest is " + count + "."));
        });
    }

    public Optional<AppRelease> newest(String app) {
        return order(app).newest().flatMap(turn -> find(new ReleaseName(app, turn.release())));
    }

    /** Only such a one goes anywhere unasked, or hands its images on to a Release that does. */
    public boolean isMerged(String app, ReleaseOrder.Turn turn) {
        return turn.merged()
                || snapshot.holds(
                        snapshot.refs().defaultBranch(),
                        require(new ReleaseName(app, turn.release())).revision());
    }

    public Stream<AppRelease> merged(String app) {
        return order(app).recent().stream()
                .filter(turn -> isMerged(app, turn))
                .map(turn -> require(new ReleaseName(app, turn.release())));
    }

    public Optional<AppRelease> withIdentity(String app, Digest identity) {
        return read(identityPath(app, identity), Pointer.class)
                .flatMap(found -> find(new ReleaseName(app, found.release)));
    }

    /** Those that this log has and an earlier one does not. */
    public List<AppRelease> since(ReleaseLog earlier) {
        return earlier.tree.changedPaths(tree).stream()
                .filter(path -> path.matches("[^/]+/releases/.*"))
                .flatMap(path -> read(path, AppRelease.class).stream())
                .toList();
    }

    /** Records the order, and the Release if it is new. */
    public BranchChange write(AppRelease release, ReleaseOrder order, Caller caller, Instant time) {
        boolean isNew = find(release.name()).isEmpty();
        TreeEdit edit = tree.edit().put(release.app() + "/order.json", json(order));
        if (isNew) {
            edit.put(path(release.name()), json(release))
                    .put(
                            identityPath(release.app(), AppRelease.identity(release.inputs(), release.images())),
                            json(new Pointer(release.number())));
        }
        String subject = (isNew ? "Release " : "Find the sources at ") + release.name() + " (" + release.label() + ")";
        return snapshot.project()
                .ledger(SignedBranches.RELEASES)
                .write(
                        snapshot.refs(),
                        edit.build(),
                        isNew ? List.of(release.revision()) : List.of(),
                        caller.author(),
                        time,
                        caller.requesting(CommitMessage.of(subject)));
    }

    private <T> Optional<T> read(String path, Class<T> type) {
        return tree.file(path).map(file -> snapshot.project().catalog().read(tree, file, type));
    }

    static byte[] json(Object record) {
        return Format.JSON.write(Binder.write(record));
    }

    private static String path(ReleaseName name) {
        return name.app() + "/releases/" + name.number() + ".json";
    }

    private static String identityPath(String app, Digest identity) {
        return app + "/identities/" + identity.hex() + ".json";
    }
}
