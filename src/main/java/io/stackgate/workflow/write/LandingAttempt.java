package io.stackgate.workflow.write;

import io.stackgate.base.tree.Revision;
import io.stackgate.model.state.DesiredState;
import io.stackgate.outside.git.BranchChange;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.WriteBlackout;
import io.stackgate.project.roles.Person;
import io.stackgate.workflow.write.proof.Unproven;
import io.stackgate.workflow.write.releases.DeploymentLog;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A write that is about to move the desired branch.
 *
 * @param base the environment as it is now
 * @param result what it would leave; absent for a Change that is stale, or that is on the branch already
 * @param waiver an admin's leave to pass a freeze or a stop
 * @param review absent for a direct write
 */
public record LandingAttempt(
        EnvironmentState base,
        Operation operation,
        Person requester,
        Optional<DesiredState> result,
        List<Unproven> unproven,
        WriteBlackout.@Nullable Waiver waiver,
        Optional<Review> review,
        Instant time) {

    /**
     * What a Change has gathered.
     *
     * @param approvers the groups of each person whose approval counts
     * @param partitions those that it touches; the empty name stands for roots that are in none
     */
    public record Review(String change, List<List<String>> approvers, List<String> partitions) {}

    /** The same as the landing of a Change. */
    public LandingAttempt under(Review gathered) {
        return new LandingAttempt(base, operation, requester, result, unproven, waiver, Optional.of(gathered), time);
    }

    /** The same as it was made, for a Change that has reached the branch by other hands. */
    public LandingAttempt between(Revision from, Revision to) {
        return new LandingAttempt(
                base.withDesired(from),
                operation,
                requester,
                Optional.of(base.withDesired(to).desired()),
                unproven,
                waiver,
                review,
                time);
    }

    /** The freeze and the stop that concern the operation, whether or not it has leave to pass them. */
    public WriteBlackout closure() {
        return operation.closure(base, time);
    }

    /** What has to be published with it, ahead of the desired branch. */
    public List<BranchChange> alongside() {
        DeploymentLog.Arrival arrival = new DeploymentLog.Arrival(
                requester,
                review.map(Review::change).orElse(null),
                unproven.isEmpty() ? null : operation.allowUnproven(),
                operation instanceof Rollback,
                time);
        return Stream.concat(
                        operation.alongside(this).stream(),
                        DeploymentLog.noting(base, result.orElseThrow(), arrival).stream())
                .toList();
    }
}
