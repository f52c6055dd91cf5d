package io.stackgate.server.metrics;

import io.stackgate.base.tree.Revision;
import io.stackgate.outside.git.Commit;
import io.stackgate.outside.git.ObjectStore;
import io.stackgate.project.BranchesMoved;
import io.stackgate.project.Snapshot;
import io.stackgate.project.controls.TrustedDeclarations;
import io.stackgate.workflow.review.ChangeLog;
import io.stackgate.workflow.write.proof.Trailers;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * An operation that has reached an environment's desired branch.
 *
 * @param leadTime empty for what brings nothing new: a rollback, a deletion or a reprojection
 */
record Deployment(String environment, String operation, Optional<Duration> leadTime) {
    private static final Set<String> WITH_LEAD_TIME = Set.of("apply", "upload", "promote", "deploy");

    /** Finalizing is not among them, since it only tidies up after a deletion. */
    static final List<String> OPERATIONS =
            List.of("apply", "upload", "promote", "deploy", "rollback", "delete", "reproject");

    private static final int SEARCHED_COMMITS = 200;

    /** A reviewed one counts when its Change ends, which also covers those that are merged on the Git host. */
    static List<Deployment> in(BranchesMoved push) {
        Snapshot after = new Snapshot(push.project(), push.after());
        TrustedDeclarations controls = after.controls();
        Stream<Deployment> direct = controls.names().stream()
                .filter(name -> controls.find(name).isPresent())
                .flatMap(name -> added(push, controls.environment(name).desiredRef())
                        .filter(commit ->
                                commit.message().trailer(Trailers.CHANGE).isEmpty())
                        .map(commit -> of(name, commit, commit.time(), after.objects())));
        Stream<Deployment> reviewed = new ChangeLog(after)
                .changedSince(new ChangeLog(new Snapshot(push.project(), push.before()))).stream()
                        .flatMap(change -> Stream.ofNullable(change.ending())
                                .filter(ending -> ending.revision() != null)
                                .map(ending -> of(
                                        change.environment(),
                                        after.objects().commit(change.proposal().revision()),
                                        ending.time(),
                                        after.objects())));
        return Stream.concat(direct, reviewed)
                .filter(deployment -> OPERATIONS.contains(deployment.operation))
                .toList();
    }

    private static Stream<Commit> added(BranchesMoved push, String branch) {
        Optional<Revision> before = push.before().branch(branch);
        return push.after().branch(branch).filter(head -> !before.equals(Optional.of(head))).stream()
                .flatMap(push.project().objects()::history)
                .takeWhile(commit -> !before.equals(Optional.of(commit.revision())));
    }

    private static Deployment of(String environment, Commit commit, Instant landed, ObjectStore objects) {
        Optional<Duration> leadTime = Optional.of(operation(commit))
                .filter(WITH_LEAD_TIME::contains)
                .map(unused -> Duration.between(start(commit, objects), landed))
                .map(time -> time.isNegative() ? Duration.ZERO : time);
        return new Deployment(environment, operation(commit), leadTime);
    }

    /** When the Release was made, or else the source commit. A promotion is followed back to what was last applied where its chain begins, and
     * what names no source commit starts with its request.
     */
    private static Instant start(Commit commit, ObjectStore objects) {
        Optional<String> released =
                commit.message().trailer(Trailers.RELEASED_AT).filter(unused -> objects.isOurs(commit.revision()));
        if (released.isPresent()) {
            return Instant.parse(released.get());
        }
        Optional<Commit> earlier = named(commit, Trailers.SOURCE_DESIRED_REVISION, objects).stream()
                .flatMap(objects::history)
                .limit(SEARCHED_COMMITS)
                .filter(candidate -> WITH_LEAD_TIME.contains(operation(candidate)))
                .findFirst();
        return earlier.map(source -> start(source, objects))
                .or(() -> named(commit, Trailers.SOURCE_REVISION, objects)
                        .or(() -> named(commit, Trailers.SPECIFICATION_REVISION, objects))
                        .map(objects::commit)
                        .map(Commit::time))
                .orElse(commit.time());
    }

    private static Optional<Revision> named(Commit commit, String trailer, ObjectStore objects) {
        return commit.message().trailer(trailer).flatMap(Revision::parse).filter(objects::has);
    }

    private static String operation(Commit commit) {
        return commit.message().trailer(Trailers.OPERATION).orElse("");
    }
}
