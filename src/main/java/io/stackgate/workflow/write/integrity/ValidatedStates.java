package io.stackgate.workflow.write.integrity;

import static java.util.stream.Collectors.toSet;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.tree.Oid;
import io.stackgate.base.tree.Tree;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.source.EnvironmentDocument;
import io.stackgate.model.state.DesiredState;
import io.stackgate.model.state.GraphRules;
import io.stackgate.model.state.ObservedState;
import io.stackgate.project.CacheKey;
import io.stackgate.project.EnvironmentState;
import io.stackgate.workflow.write.proof.SourceReadiness;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** The latest states of each environment that have passed a check, so that only what differs needs checking again. */
@Component
public final class ValidatedStates {

    private static final CacheKey<Tree> HEAD = new CacheKey<>();

    /** Kept apart, since one may never become the head, and the way back from it can reach every Stack. */
    private static final CacheKey<Oid> CANDIDATE = new CacheKey<>();

    private static final CacheKey<Proven> PROVEN = new CacheKey<>();

    /** A state in which every Unit had the evidence that its Environment asked for. */
    private record Proven(DesiredState desired, ObservedState observed, EnvironmentDocument.MinimumEvidence minimum) {

        static Proven of(EnvironmentState state) {
            return new Proven(
                    state.desired(),
                    state.observed(),
                    state.environment().spec().promotionPolicy().minimumEvidence());
        }
    }

    /** Refuses a head that someone else has left broken. */
    public void requireSound(EnvironmentState state) {
        DesiredState head = state.desired();
        List<Fault> damage =
                state.caches().find(CANDIDATE).equals(Optional.of(head.tree().id()))
                        ? List.of()
                        : GraphRules.checkChange(
                                head.at(state.caches().find(HEAD).orElseGet(head.tree()::cleared)), head);
        if (!damage.isEmpty()) {
            throw new Problem(
                    ErrorCode.DAMAGED_STATE,
                    "The branch %s is damaged, so nothing is built on it. %s Revert the commit that did this, with Git."
                            .formatted(state.environment().desiredRef(), damage.get(0)),
                    damage);
        }
        state.caches().put(HEAD, head.outline());
    }

    public void noteSound(EnvironmentState environment, DesiredState candidate) {
        environment.caches().put(CANDIDATE, candidate.tree().id());
    }

    /** Refuses unless every Unit of a promotion's source is proven. */
    public void requireProven(EnvironmentState source) {
        Proven now = Proven.of(source);
        Proven known = source.caches().find(PROVEN).orElse(null);
        SourceReadiness readiness = new SourceReadiness(source);
        readiness.requireSomething();
        readiness.require(
                known == null || known.minimum != now.minimum
                        ? readiness.everything()
                        : Stream.concat(
                                        known.desired.changedIn(now.desired).stream(),
                                        Stream.concat(
                                                        known.observed.changedIn(now.observed).stream(),
                                                        known.observed.outcomesChangedIn(now.observed).stream())
                                                .map(Address::id))
                                .map(ResourceId::root)
                                .collect(toSet()));
        source.caches().put(PROVEN, now);
    }
}
