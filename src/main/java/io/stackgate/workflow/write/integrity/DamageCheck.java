package io.stackgate.workflow.write.integrity;

import static java.util.stream.Collectors.toMap;

import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Problem;
import io.stackgate.outside.git.Refs;
import io.stackgate.project.Acceptances;
import io.stackgate.project.BranchDamage;
import io.stackgate.project.ControlLog;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.SignedBranches;
import io.stackgate.project.Snapshot;
import io.stackgate.project.controls.Environment;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Finds the branches that cannot be trusted. Writes, Runs and health all ask here. */
@Component
public record DamageCheck(ValidatedStates verified, List<LostCommitDetector> witnesses) {

    /** All that an admin could accept, one for each branch, in an order in which they can. */
    public List<BranchDamage> inProject(Snapshot snapshot) {
        Stream<BranchDamage> ofEnvironments = snapshot.environments().stream()
                .flatMap(state -> new Faults().attempt(() -> inDesired(state)).orElse(List.of()).stream());
        return List.copyOf(Stream.concat(inSigned(snapshot, branch -> true).stream(), ofEnvironments)
                .collect(toMap(
                        BranchDamage::branch,
                        damage -> damage,
                        (one, other) -> new BranchDamage(
                                one.branch(),
                                one.cause(),
                                Stream.concat(one.evidence().stream(), other.evidence().stream())
                                        .distinct()
                                        .toList()),
                        () -> new TreeMap<>(
                                Comparator.comparing((String branch) -> !branch.equals(SignedBranches.ACCEPTANCES))
                                        .thenComparing(Comparator.naturalOrder()))))
                .values());
    }

    /** Refuses a write to any signed branch that concerns the environment, and with null to those of the whole project. */
    public void requireRecords(Snapshot snapshot, @Nullable String environment) {
        BranchDamage.requireNone(inSigned(snapshot, SignedBranches.OF_THE_PROJECT::contains));
        if (environment != null) {
            snapshot.controls().find(environment).ifPresent(found -> requireControls(snapshot, found));
            BranchDamage.requireNone(inSigned(snapshot, (SignedBranches.DEPLOYMENTS + environment)::equals));
        }
    }

    public void requireControls(Snapshot snapshot, Environment environment) {
        BranchDamage.requireNone(inSigned(snapshot, branch -> branch.startsWith(SignedBranches.CONTROLS)).stream()
                .filter(damage -> ControlLog.mayConcern(damage, snapshot, environment))
                .toList());
    }

    public void requireWritable(EnvironmentState state) {
        requireRecords(state.snapshot(), state.name());
        requireSound(state);
    }

    /** The first damage that keeps the environment from being written, in words. */
    public Optional<String> whyNotWritable(EnvironmentState state) {
        try {
            requireWritable(state);
            return Optional.empty();
        } catch (Problem refusal) {
            if (refusal.code().isTransient()) {
                throw refusal;
            }
            return Optional.of(refusal.detail());
        }
    }

    /** Refuses to build on a desired branch, or to deliver from it, that has lost commits or is left broken. */
    public void requireSound(EnvironmentState state) {
        requireValidGraph(state);
        requireNoLoss(state);
    }

    public void requireValidGraph(EnvironmentState state) {
        verified.requireSound(state);
    }

    public void requireNoLoss(EnvironmentState state) {
        BranchDamage.requireNone(inDesired(state));
    }

    /** A worker has no key of the main instance, and needs none of its records. */
    private static List<BranchDamage> inSigned(Snapshot snapshot, Predicate<String> wanted) {
        if (snapshot.project().settings().worker()) {
            return List.of();
        }
        Refs refs = snapshot.refs();
        Stream<BranchDamage> unsigned = Stream.concat(
                        SignedBranches.OF_THE_PROJECT.stream(),
                        Stream.of(SignedBranches.CONTROLS, SignedBranches.DEPLOYMENTS)
                                .flatMap(prefix -> refs.branches(prefix).keySet().stream()))
                .filter(branch -> snapshot.project().ledger(branch).isUnsigned(refs))
                .map(branch -> BranchDamage.unsigned(branch, refs.branch(branch).orElseThrow()));
        return Stream.concat(unsigned, losses(snapshot, SignedBranches::has))
                .filter(damage -> wanted.test(damage.branch()))
                .toList();
    }

    private List<BranchDamage> inDesired(EnvironmentState state) {
        if (state.project().settings().worker()) {
            return losses(state.snapshot(), state.environment().desiredRef()::equals)
                    .toList();
        }
        Acceptances accepted = Acceptances.of(state.snapshot());
        return Stream.concat(
                        losses(state.snapshot(), state.environment().desiredRef()::equals),
                        witnesses.stream()
                                .flatMap(witness -> witness.missing(state).stream())
                                .filter(damage -> !accepted.covers(damage)))
                .toList();
    }

    /** What this instance has seen go, the heads that have gone since an admin accepted them, and the stops that have gone. */
    private static Stream<BranchDamage> losses(Snapshot snapshot, Predicate<String> wanted) {
        Acceptances all = Acceptances.of(snapshot);
        Stream<BranchDamage> sinceAccepted = all.accepted().stream()
                .filter(one ->
                        wanted.test(one.branch()) && all.lastOf(one.branch()).equals(Optional.of(one)))
                .flatMap(one -> Stream.ofNullable(one.revision())
                        .filter(head -> !snapshot.holds(one.branch(), head))
                        .map(head -> BranchDamage.lost(one.branch(), snapshot.refs(), head, "the last acceptance")));
        List<BranchDamage> seen = snapshot.project()
                .rewinds()
                .damage(snapshot)
                .filter(damage -> wanted.test(damage.branch()))
                .toList();
        Stream<BranchDamage> stops = all.stops().entrySet().stream()
                .filter(stop -> wanted.test(stop.getKey())
                        && seen.stream().noneMatch(damage -> damage.branch().equals(stop.getKey()))
                        && !snapshot.holds(stop.getKey(), stop.getValue()))
                .map(stop -> BranchDamage.lost(
                        stop.getKey(), snapshot.refs(), stop.getValue(), "the note of its last stop"));
        return Stream.of(seen.stream(), sinceAccepted, stops).flatMap(some -> some);
    }
}
