package io.stackgate.workflow.write;

import io.stackgate.base.problem.Wording;
import io.stackgate.model.diff.ResourceChange;
import io.stackgate.model.driver.Drivers;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.state.ReadSet;
import io.stackgate.project.AdmissionBudget;
import io.stackgate.project.CacheKey;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Snapshot;
import io.stackgate.workflow.write.integrity.DamageCheck;
import io.stackgate.workflow.write.integrity.ValidatedStates;
import io.stackgate.workflow.write.releases.ReleaseProof;
import java.time.Clock;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Works an operation out, and holds the request and its result to the rules. */
@Component
public record CandidateBuilder(
        Drivers drivers,
        AdmissionBudget budget,
        Rules rules,
        ValidatedStates verified,
        DamageCheck damage,
        ReleaseProof proof,
        Clock clock) {

    /** Each environment has its own, so that renders which hang hold up no other's. Idle ones keep no thread. */
    private static final CacheKey<Executor> WORKERS = new CacheKey<>();

    public CheckedWrite run(Snapshot snapshot, Write write) {
        return run(snapshot, write, Set.of());
    }

    /** The same, without applying or deleting some of the roots that the request covers. */
    public CheckedWrite run(Snapshot snapshot, Write write, Set<ResourceId> leftAlone) {
        if (snapshot.controls().find(write.environment()).isEmpty()) {
            // It may be a sandbox, whose record cannot be read.
            damage.requireRecords(snapshot, null);
        }
        EnvironmentState base = snapshot.environment(write.environment());
        Rules.refuse(rules.onRequest(base, write));
        OperationContext context = contextOf(base, write, leftAlone);
        Candidate candidate = RegressionMarker.marking(write.operation().plan(context), base, write.operation())
                .warning(
                        leftAlone.isEmpty()
                                ? List.of()
                                : List.of("Something newer has landed since this was asked for, and is left as it is: "
                                        + Wording.list(leftAlone) + "."));
        candidate = candidate.warningFirst(PruneWarnings.warnings(base, candidate.state()));
        List<ResourceChange> resources = ResourceChange.between(base.desired(), candidate.state());
        // The time is read last, since a freeze may have begun during a long render.
        CheckedWrite checked = new CheckedWrite(
                write,
                base,
                candidate,
                resources,
                partitions(base, candidate, resources),
                context.reads(),
                leftAlone,
                clock.instant());
        Rules.refuse(rules.onCandidate(checked));
        verified.noteSound(base, candidate.state());
        return checked;
    }

    /** For working something out without asking any rule. Nothing that comes of it may be published. */
    public OperationContext contextOf(EnvironmentState base, Write write, Set<ResourceId> leftAlone) {
        return new OperationContext(
                base,
                drivers,
                base.caches().get(WORKERS, Executors::newWorkStealingPool),
                budget,
                verified,
                damage,
                proof,
                write,
                leftAlone,
                new ReadSet());
    }

    /** Every root that the candidate touches counts, also one reached through a template, as it was and as it will be. */
    private static Map<Optional<String>, ResourceId> partitions(
            EnvironmentState base, Candidate candidate, List<ResourceChange> resources) {
        Map<Optional<String>, ResourceId> touched = new LinkedHashMap<>();
        resources.stream()
                .filter(change -> change.family() != Family.PROMOTION)
                .map(change -> change.id().root())
                .distinct()
                .forEach(root -> Stream.of(base.desired(), candidate.state())
                        .filter(state -> state.resource(root).isPresent()
                                || state.directWait(root).isPresent())
                        .forEach(state -> touched.putIfAbsent(state.partitionOf(root), root)));
        if (touched.isEmpty() && !resources.isEmpty()) {
            touched.put(
                    Optional.ofNullable(candidate.partition()), resources.get(0).id());
        }
        return touched;
    }
}
