package io.stackgate.workflow.write;

import io.stackgate.base.tree.Revision;
import io.stackgate.outside.git.BranchChange;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Snapshot;
import io.stackgate.project.WriteBlackout;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A request to change desired state, as a value, so that it can be worked out again. It touches no ref. */
public interface Operation {
    /** Such as {@code apply}. */
    String type();

    Candidate plan(OperationContext context);

    /** The source commit that it reads documents or files at, if any. */
    default Optional<Revision> readsAt(Snapshot snapshot) {
        return Optional.empty();
    }

    /** What has to be published with it, ahead of the desired branch. */
    default List<BranchChange> alongside(LandingAttempt landing) {
        return List.of();
    }

    /** Whether it brings content that no other environment has had, which {@code requirePromotion} forbids. */
    default boolean isPlainApply() {
        return false;
    }

    /** What stands in its way at this moment. It is asked again before a reviewed change lands. */
    default WriteBlackout closure(EnvironmentState state, Instant now) {
        return WriteBlackout.of(state, now);
    }

    /** False only for what finishes something that has been reviewed already. */
    default boolean needsReview() {
        return true;
    }

    /** Whether an object that another Unit has too refuses it, whatever the Policy says. */
    default boolean claimsAlone() {
        return false;
    }

    /** Whether it asks for just what an earlier one does, although it was read at another commit. */
    default boolean restates(Operation earlier) {
        return false;
    }

    /** The Apps that it is about. A newer Change for one of them ends an older one. */
    default Set<String> apps() {
        return Set.of();
    }

    /** The reason for which it may bring what is not proven. */
    default @Nullable String allowUnproven() {
        return null;
    }

    /** The form that may be stored in Git. */
    default Operation withoutCredentials() {
        return this;
    }

    /** The same with a digest in place of each document that was sent. It serves for all but planning. */
    default Operation abridged() {
        return this;
    }
}
