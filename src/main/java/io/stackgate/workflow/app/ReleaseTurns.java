package io.stackgate.workflow.app;

import io.stackgate.base.document.Digest;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.app.AppRelease;
import io.stackgate.outside.git.BranchChange;
import io.stackgate.project.roles.Caller;
import io.stackgate.workflow.write.releases.ReleaseLog;
import io.stackgate.workflow.write.releases.ReleaseOrder;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Records a Release, and decides whether it moves on ahead of the others. Pipelines end in any order, and one that ends late must not take
 * back the files or the images of a later commit.
 *
 * @param commit what the Release was asked for, which need not be the commit that first made it
 */
record ReleaseTurns(ReleaseLog log, AppRelease release, Revision commit, Caller caller, Instant now) {
    /** For what the service has found at the default branch's head. Sources that have gone back give an old Release another turn. */
    List<BranchChange> sighted(Digest inputs, Map<String, String> images) {
        return write(log, release, before().leading(release.number(), true).having(inputs, images));
    }

    /** {@code named} are the repositories whose images the caller has given. A pipeline that is run again sends nothing round again. */
    List<BranchChange> requested(Set<String> named) {
        boolean merged = log.snapshot().holds(log.snapshot().refs().defaultBranch(), commit);
        boolean known = log.find(release.name()).isPresent();
        if (!merged) {
            return known ? List.of() : write(log, release, before().leading(release.number(), false));
        }
        boolean reverted = log.snapshot().sourceHead().equals(Optional.of(commit))
                && log.merged(release.app())
                        .limit(1)
                        .anyMatch(newest -> !newest.inputs().equals(release.inputs()));
        boolean hadItsTurn = known
                && !reverted
                && before().recent().stream()
                        .noneMatch(turn -> turn.release() == release.number() && !log.isMerged(release.app(), turn));
        if (hadItsTurn
                || (!named.isEmpty()
                        && Optional.ofNullable(before().imagesAt())
                                .filter(this::isLater)
                                .isPresent())) {
            return write(log, release, before().counting(release.number()));
        }
        ReleaseOrder order = named.isEmpty() ? before() : before().builtAt(commit);
        Optional<AppRelease> later = log.merged(release.app())
                .findFirst()
                .filter(newest -> isLater(newest.revision()) && !newest.inputs().equals(release.inputs()));
        if (later.isEmpty()) {
            // Its inputs are noted, so that a revert is news even if it comes before the next poll.
            return write(
                    log, release, order.leading(release.number(), true).having(release.inputs(), order.followed()));
        }
        List<BranchChange> first = write(log, release, order.counting(release.number()));
        return named.isEmpty()
                ? first
                : Stream.concat(
                                first.stream(),
                                withLaterFiles(ReleaseLog.of(log.snapshot().with(first)), later.get(), named).stream())
                        .toList();
    }

    /** The new images still have to go out, so they do with the later commit's files. */
    private List<BranchChange> withLaterFiles(ReleaseLog after, AppRelease later, Set<String> named) {
        List<AppRelease.PinnedImage> images = later.images().stream()
                .map(image -> named.contains(image.repository())
                        ? release.imageOf(image.repository()).orElseThrow()
                        : image)
                .toList();
        ReleaseOrder order = after.order(release.app());
        AppRelease both = after.withIdentity(release.app(), AppRelease.identity(later.inputs(), images))
                .orElseGet(() -> new AppRelease(
                        release.app(),
                        order.count() + 1,
                        later.revision(),
                        later.inputs(),
                        images,
                        now,
                        caller.person().name()));
        return write(after, both, order.leading(both.number(), true));
    }

    private boolean isLater(Revision other) {
        return !other.equals(commit) && log.snapshot().objects().isAncestor(commit, other);
    }

    private ReleaseOrder before() {
        return log.order(release.app());
    }

    private List<BranchChange> write(ReleaseLog on, AppRelease made, ReleaseOrder order) {
        return order.equals(on.order(made.app())) ? List.of() : List.of(on.write(made, order, caller, now));
    }
}
