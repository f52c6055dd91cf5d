package io.stackgate.workflow.fleet;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.tree.Revision;
import io.stackgate.outside.git.BranchChange;
import io.stackgate.outside.git.TransactionPlan;
import io.stackgate.project.Project;
import io.stackgate.project.SignedBranches;
import io.stackgate.project.Snapshot;
import io.stackgate.project.roles.Caller;
import io.stackgate.project.roles.Role;
import io.stackgate.project.roles.Scope;
import io.stackgate.workflow.review.Reviews;
import io.stackgate.workflow.write.Forecast;
import io.stackgate.workflow.write.StackUpload;
import io.stackgate.workflow.write.Write;
import io.stackgate.workflow.write.WritePipeline;
import io.stackgate.workflow.write.WriteResult;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One transaction of a fleet. Each cluster's part goes through the ordinary pipeline, with its gate and roles, and all
 * are published together, so a refusal anywhere leaves everything as it was.
 */
final class FleetWrite {

    private final WritePipeline pipeline;
    private final Reviews reviews;
    private final String fleet;
    private final FleetResult.Order order;
    private final List<BranchChange> changes = new ArrayList<>();
    private final List<WriteResult> results = new ArrayList<>();
    private final List<Forecast> forecasts = new ArrayList<>();
    private final Set<String> opened = new LinkedHashSet<>();
    private final List<String> withdrawn = new ArrayList<>();
    private Snapshot snapshot;

    FleetWrite(WritePipeline pipeline, Reviews reviews, Snapshot snapshot, String fleet, FleetResult.Order order) {
        pipeline.requireRecords(snapshot);
        this.pipeline = pipeline;
        this.reviews = reviews;
        this.snapshot = snapshot;
        this.fleet = fleet;
        this.order = order;
    }

    /** Runs such a transaction. A dry run works the same plan out, and drops it. */
    static FleetResult run(
            Project project,
            Set<String> queues,
            FleetResult.Order order,
            Function<Snapshot, TransactionPlan<FleetResult>> work) {
        return project.perform(
                "fleet",
                () -> order.dryRun() ? work.apply(project.latest()).result() : project.write(queues, work),
                FleetResult::outcome);
    }

    /** Where a fleet's write waits its turn: with the writes to each cluster that it has or is to have, and with other fleets'. */
    static Set<String> queues(Snapshot snapshot, String fleet, List<FleetManifest.Cluster> declared) {
        Set<String> queues = new HashSet<>(Set.of(SignedBranches.FLEETS));
        new FleetLog(snapshot).find(fleet).ifPresent(record -> queues.addAll(record.clusters()));
        declared.forEach(cluster -> queues.add(cluster.name()));
        return queues;
    }

    /** The project with all that has been planned so far. */
    Snapshot snapshot() {
        return snapshot;
    }

    /**
     * The record says what later requests and automatic rollouts deliver to every cluster, so a role for those that are
     * written now is not enough. A cluster whose Environment has been removed does not count.
     */
    static void requireRoleThroughout(FleetRecord record, Snapshot snapshot, Caller caller) {

        for (String cluster : record.clusters()) {
            Scope scope = new Scope(snapshot.project().name(), cluster, record.partition());
            try {
                if (record.sandboxes().contains(cluster)
                        || snapshot.controls().layout().isAuthored(cluster)) {
                    caller.require(Role.SUBMITTER, scope);
                }
            } catch (Problem forbidden) {
                throw forbidden.about("On " + cluster);
            }
        }
    }

    void record(FleetRecord record, Instant time, String subject) {
        add(new FleetLog(snapshot).write(record, order.caller(), time, subject));
    }

    /** Ends Changes that must no longer land. */
    void withdraw(Stream<FleetChange> outdated, String why) {
        outdated.map(FleetChange::change).forEach(change -> {
            add(reviews.withdrawal(snapshot, change.id(), order.caller(), why));
            withdrawn.add("This withdraws Change %s of %s. %s".formatted(change.id(), change.environment(), why));
        });
    }

    /** Opens waves, in place of their stacks' older Changes. Returns the record as it has to be then. */
    FleetRecord open(Fleet placing, FleetSnapshot survey, List<NextWave> waves) {
        Map<String, List<Fleet.Deployment>> byCluster = waves.stream()
                .flatMap(NextWave::deployments)
                .collect(groupingBy(deployment -> deployment.cluster().name(), TreeMap::new, toList()));
        BiPredicate<FleetChange, String> replaced = (change, stack) -> change.updates(stack)
                && (change.contradicts(placing.on(change.cluster()), stack)
                        || byCluster.getOrDefault(change.cluster(), List.of()).stream()
                                .anyMatch(deployment -> deployment.stack().equals(stack)));
        withdraw(
                survey.uploads().filter(change -> waves.stream().anyMatch(wave -> replaced.test(change, wave.stack()))),
                "A newer wave takes its place.");
        byCluster.forEach(
                (cluster, deployments) -> upload(cluster, deployments, survey.stacks(cluster), placing.revision()));
        FleetRecord record = survey.record();
        for (NextWave wave : waves) {
            opened.add(wave.stack() + "/" + wave.wave().name());
            record = record.opening(wave.placed());
        }
        return record;
    }

    /** Applies some stacks, leaves the {@code kept} ones as they are, and begins to delete the partition's others. */
    static StackUpload uploadOf(
            String partition,
            List<Fleet.Deployment> deployments,
            Collection<String> kept,
            @Nullable Revision revision) {
        return new StackUpload(
                deployments.stream().map(Fleet.Deployment::base).toList(),
                revision,
                partition,
                List.copyOf(new TreeSet<>(kept)),
                Map.of(),
                null,
                deployments.stream()
                        .map(Fleet.Deployment::cluster)
                        .filter(FleetManifest.Cluster::real)
                        .map(FleetManifest.Cluster::name)
                        .findFirst()
                        .orElse(null),
                true,
                List.of());
    }

    void upload(
            String cluster, List<Fleet.Deployment> deployments, Collection<String> kept, @Nullable Revision revision) {
        StackUpload upload = uploadOf(Fleet.partitionOf(fleet), deployments, kept, revision);
        try {
            Write write = new Write(
                    cluster, order.caller(), upload, order.dryRun(), null, order.message(), order.overrideFreeze());
            if (order.dryRun()) {
                Forecast forecast = pipeline.forecast(snapshot, write);
                forecasts.add(forecast);
                results.add(forecast.dryRun());
            } else {
                TransactionPlan<WriteResult> plan = pipeline.plan(snapshot, write);
                results.add(plan.result());
                add(plan.changes());
            }
        } catch (Problem problem) {
            throw problem.about("On " + cluster);
        }
    }

    TransactionPlan<FleetResult> finish(List<String> warnings) {
        WriteResult.Outcome outcome = order.dryRun()
                ? WriteResult.Outcome.DRY_RUN
                : results.stream().anyMatch(result -> result.outcome() == WriteResult.Outcome.PROPOSED)
                        ? WriteResult.Outcome.PROPOSED
                        : changes.isEmpty() ? WriteResult.Outcome.UNCHANGED : WriteResult.Outcome.COMMITTED;
        FleetResult result = new FleetResult(
                outcome,
                fleet,
                List.copyOf(results),
                List.copyOf(opened),
                Stream.concat(warnings.stream(), withdrawn.stream()).toList(),
                List.copyOf(forecasts));
        if (order.expected() != null && !order.expected().equals(result.effect())) {
            throw new Problem(
                    ErrorCode.HEAD_MOVED,
                    "The fleet has changed since the preview, so nothing was written. Preview it again.");
        }
        return new TransactionPlan<>(result, List.copyOf(changes));
    }

    private void add(List<BranchChange> more) {
        if (!more.isEmpty()) {
            changes.addAll(more);
            snapshot = snapshot.with(more);
        }
    }
}
