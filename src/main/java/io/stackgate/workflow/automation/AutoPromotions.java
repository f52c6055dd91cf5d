package io.stackgate.workflow.automation;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.tree.Revision;
import io.stackgate.outside.git.BranchChange;
import io.stackgate.outside.git.CommitMessage;
import io.stackgate.outside.git.TransactionPlan;
import io.stackgate.project.ControlLog;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Project;
import io.stackgate.project.WriteBlackout;
import io.stackgate.project.controls.ControlRecord;
import io.stackgate.project.policy.Policy;
import io.stackgate.project.roles.Caller;
import io.stackgate.project.roles.Grant;
import io.stackgate.project.roles.Role;
import io.stackgate.workflow.review.Changes;
import io.stackgate.workflow.review.Reviews;
import io.stackgate.workflow.write.CandidateBuilder;
import io.stackgate.workflow.write.CheckedWrite;
import io.stackgate.workflow.write.Promote;
import io.stackgate.workflow.write.Write;
import io.stackgate.workflow.write.WritePipeline;
import io.stackgate.workflow.write.WriteResult;
import io.stackgate.workflow.write.proof.ProvingUnits;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.springframework.stereotype.Component;

/**
 * Makes one rule's promotion, through the ordinary pipeline. What it has promoted is published in the same push, so of
 * several replicas that try at once one wins, and the others find that nothing is left to do.
 */
@Component
record AutoPromotions(CandidateBuilder checks, WritePipeline pipeline, Changes changes, Reviews reviews, Clock clock) {

    /** Why nothing is promoted here just now. In a freeze a Change is still opened, so that it can be reviewed meanwhile. */
    Optional<String> pause(EnvironmentState target, Policy.AutoPromotion rule) {
        WriteBlackout closure = pipeline.closure(target);
        return closure.stop() != null
                        || (!closure.isOpen() && !target.environment().isGated())
                ? Optional.of(closure.inWords())
                : recordOf(target).inForce().stream()
                        .filter(hold -> hold.covers(rule))
                        .findFirst()
                        .map(ControlRecord.Hold::inWords);
    }

    /** Whether the rule's open Change has to be made anew although the source is as it was. */
    boolean isStale(EnvironmentState target, Policy.AutoPromotion rule) {
        return recordOf(target)
                .lastOf(rule)
                .map(ControlRecord.Firing::change)
                .filter(id -> changes.isStaleAutomatic(target.snapshot(), id))
                .isPresent();
    }

    /** Whether this is something else than what the rule has last promoted. */
    boolean isNews(ProvingUnits proof, EnvironmentState target, Policy.AutoPromotion rule) {
        return recordOf(target)
                        .lastOf(rule)
                        .map(last -> proof.differsFrom(last.sourceDesiredRevision(), last.sourceObservedRevision()))
                        .orElse(true)
                || isStale(target, rule);
    }

    /** Everything is asked again inside the transaction, since another replica may have come first. */
    Optional<WriteResult> promote(Project project, String environment, Policy.AutoPromotion rule) {
        return project.write(environment, snapshot -> {
            EnvironmentState target = snapshot.environment(environment);
            EnvironmentState source = snapshot.environment(rule.from());
            pause(target, rule).ifPresent(reason -> {
                throw new Problem(ErrorCode.FROZEN, reason);
            });
            if (!target.environment().policy().autoPromotions().contains(rule)
                    || !isNews(ProvingUnits.whole(source), target, rule)) {
                return TransactionPlan.only(Optional.empty());
            }
            Caller caller = callerFor(target, rule);
            // With its source pinned, the request is never taken for a repetition of one that a person has made.
            Promote promote = Promote.of(rule.from(), rule.files(), rule.partition())
                    .fromState(source.desiredRevision().map(Revision::hex).orElse(null), null);
            CheckedWrite checked = checks.run(snapshot, Write.of(environment, caller, promote));
            return isNews(
                            requireNonNull(requireNonNull(checked.candidate().provenance())
                                    .proof()),
                            target,
                            rule)
                    ? publish(checked, source, rule).map(Optional::of)
                    : TransactionPlan.only(Optional.empty());
        });
    }

    private TransactionPlan<WriteResult> publish(
            CheckedWrite checked, EnvironmentState source, Policy.AutoPromotion rule) {
        EnvironmentState target = checked.base();
        Caller caller = checked.write().caller();
        TransactionPlan<WriteResult> plan = pipeline.plan(checked);
        String change = plan.result().change();
        List<Policy.AutoPromotion> rules = target.environment().policy().autoPromotions();
        List<BranchChange> all = new ArrayList<>(plan.changes());
        all.addAll(reviews.supersede(
                target.snapshot().with(plan.changes()),
                target.name(),
                earlier -> replaces(rule, earlier, rules),
                change,
                caller));
        Instant now = clock.instant();
        ControlRecord.Firing firing = new ControlRecord.Firing(
                rule,
                source.desiredRevision().orElseThrow(),
                source.observedRevision().orElse(null),
                change,
                now);
        all.add(new ControlLog(target)
                .write(
                        recordOf(target).fired(firing, rules),
                        caller,
                        now,
                        CommitMessage.of("Record the auto-promotion from " + source.name() + " to " + target.name())));
        return new TransactionPlan<>(plan.result(), all);
    }

    /**
     * A Change is known by its request. That of a rule which has been edited or
     * removed goes too, or nothing would ever end it.
     */
    private static boolean replaces(Policy.AutoPromotion rule, Promote earlier, List<Policy.AutoPromotion> rules) {
        Policy.AutoPromotion maker = new Policy.AutoPromotion(earlier.from(), earlier.files(), earlier.partition());
        return maker.equals(rule) || !rules.contains(maker);
    }

    /** Any submitter may push the files, so they reach no further than the rule's partition. */
    private static Caller callerFor(EnvironmentState target, Policy.AutoPromotion rule) {
        Grant grant = new Grant(
                Role.SUBMITTER,
                target.project().name(),
                target.name(),
                requireNonNullElse(rule.partition(), Grant.ANY));
        return new Caller(Caller.AUTO_PROMOTION, null, Set.of(), List.of(grant));
    }

    private static ControlRecord recordOf(EnvironmentState target) {
        return new ControlLog(target).read();
    }
}
