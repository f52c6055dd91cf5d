package io.stackgate.workflow.automation;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Problem;
import io.stackgate.model.app.App;
import io.stackgate.model.app.ReleaseName;
import io.stackgate.model.resource.Stored;
import io.stackgate.outside.git.TransactionPlan;
import io.stackgate.outside.process.SteadyClock;
import io.stackgate.project.BackgroundTask;
import io.stackgate.project.BranchesMoved;
import io.stackgate.project.CacheKey;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Project;
import io.stackgate.project.Projects;
import io.stackgate.project.SignedBranches;
import io.stackgate.project.Snapshot;
import io.stackgate.project.WriteBlackout;
import io.stackgate.project.roles.Caller;
import io.stackgate.project.roles.Grant;
import io.stackgate.project.roles.Role;
import io.stackgate.workflow.app.AppObstacles;
import io.stackgate.workflow.app.AppRequests;
import io.stackgate.workflow.app.Deploy;
import io.stackgate.workflow.review.ChangeLog;
import io.stackgate.workflow.review.ChangeRecord;
import io.stackgate.workflow.review.Changes;
import io.stackgate.workflow.write.Rollback;
import io.stackgate.workflow.write.Write;
import io.stackgate.workflow.write.WritePipeline;
import io.stackgate.workflow.write.WriteResult;
import io.stackgate.workflow.write.releases.AppHistory;
import io.stackgate.workflow.write.releases.DeploymentLog;
import io.stackgate.workflow.write.releases.ReleaseLog;
import io.stackgate.workflow.write.releases.ReleaseOrder;
import io.stackgate.workflow.write.releases.RunningApp;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.springframework.context.event.EventListener;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Deploys each Release to the auto environments of its App as soon as it may go there, through the ordinary pipeline. That it has is
 * published in the same push, so each is offered once, by one replica, and what a person deploys afterwards stays.
 */
@Component
public final class AutoDeployer {
    private static final Duration RETRY = Duration.ofMinutes(1);

    /** A refused attempt, which is not repeated before one of the things that it depended on has changed, or its time has come. */
    private record Refusal(List<Object> inputs, Instant retryAt) {}

    private static final CacheKey<Map<String, Refusal>> REFUSALS = new CacheKey<>();

    private final Projects projects;
    private final WritePipeline pipeline;
    private final AppRequests requests;
    private final Changes changes;
    private final AppObstacles obstacles;
    private final Clock clock;
    private final SteadyClock steady;
    private final BackgroundTask looking = new BackgroundTask("Deploying Apps", this::look);

    AutoDeployer(
            Projects projects,
            WritePipeline pipeline,
            AppRequests requests,
            Changes changes,
            AppObstacles obstacles,
            Clock clock,
            SteadyClock steady) {
        this.projects = projects;
        this.pipeline = pipeline;
        this.requests = requests;
        this.changes = changes;
        this.obstacles = obstacles;
        this.clock = clock;
        this.steady = steady;
    }

    @Scheduled(
            initialDelayString = "${stackgate.poll-interval:15s}",
            fixedDelayString = "${stackgate.poll-interval:15s}")
    void lookAtAll() {
        projects.all().forEach(looking::request);
    }

    /** A new Release, a Receipt or a landing may each let a Release move on. */
    @EventListener
    void on(BranchesMoved push) {
        if (push.after().branch(SignedBranches.RELEASES).isPresent()) {
            looking.request(push.project());
        }
    }

    public void look(Project project) {
        if (project.settings().worker()
                || project.known().refs().branch(SignedBranches.RELEASES).isEmpty()) {
            return;
        }
        // Sources first, and each as the one before has left the project, so that one look takes a Release as far as it
        // can go.
        for (String name : project.known().controls().inPromotionOrder()) {
            EnvironmentState target = new Faults()
                    .attempt(() -> project.known().environment(name))
                    .orElse(null);
            if (target == null) {
                continue;
            }
            WriteBlackout closure = pipeline.closure(target);
            // In a freeze a Change is still opened, so that it can be reviewed meanwhile.
            if (closure.stop() == null
                    && (closure.isOpen() || target.environment().isGated())) {
                target.snapshot()
                        .apps()
                        .valid()
                        .filter(app -> app.isAuto(target.name()))
                        .forEach(app -> consider(target, app.name()));
            }
        }
    }

    private void consider(EnvironmentState seen, String app) {
        Project project = seen.project();
        Map<String, Refusal> refusals = seen.caches().get(REFUSALS, ConcurrentHashMap::new);
        List<Object> inputs = List.of();
        try {
            Optional<ReleaseOrder.Turn> due = due(seen, app);
            inputs = List.of(
                    due, seen.snapshot().sourceHead(), seen.desired().stack(app).map(Stored::blob));
            Refusal last = refusals.get(app);
            if (last != null && last.inputs.equals(inputs) && steady.now().isBefore(last.retryAt)) {
                return;
            }
            if (due.isPresent()) {
                project.write(seen.name(), snapshot -> deploy(snapshot.environment(seen.name()), app));
            }
            refusals.remove(app);
            obstacles.clear(project, app, seen.name());
        } catch (Problem refused) {
            boolean passing = refused.code().isTransient()
                    || Set.of(ErrorCode.FROZEN, ErrorCode.DAMAGED_STATE).contains(refused.code());
            // A lease ends with a push, which has this looked at again.
            refusals.put(
                    app,
                    new Refusal(
                            inputs,
                            refused.code() == ErrorCode.LEASED
                                    ? steady.now()
                                    : passing ? steady.now().plus(RETRY) : Instant.MAX));
            obstacles.note(project, app, seen.name(), refused);
        }
    }

    /** Only what the default branch holds goes anywhere unasked. A Change of automation that can no longer land is made anew. */
    private Optional<ReleaseOrder.Turn> due(EnvironmentState target, String app) {
        Snapshot snapshot = target.snapshot();
        Optional<AppHistory.Offer> offered =
                Optional.ofNullable(DeploymentLog.of(target).history(app).offered());
        int done = offered.map(offer -> offer.change() != null
                                && (changes.isStaleAutomatic(snapshot, offer.change())
                                        || gaveWayToARollback(snapshot, offer.change()))
                        ? offer.turn() - 1
                        : offer.turn())
                .orElse(0);
        return requests.next(
                target,
                app,
                turn -> turn.turn() > done && ReleaseLog.of(snapshot).isMerged(app, turn));
    }

    /** The rollback was about another Release, so this one is offered again once that is settled. */
    private static boolean gaveWayToARollback(Snapshot snapshot, String change) {
        ChangeLog log = new ChangeLog(snapshot);
        return log.find(change)
                .map(ChangeRecord::ending)
                .map(ChangeRecord.Ending::overtakenBy)
                .flatMap(log::find)
                .filter(successor -> successor.operation().equals(Rollback.TYPE) && successor.ending() != null)
                .isPresent();
    }

    /** Everything is asked again inside the transaction, since another replica may have come first. */
    private TransactionPlan<Boolean> deploy(EnvironmentState target, String name) {
        Optional<App> app = target.snapshot().apps().find(name).filter(found -> found.isAuto(target.name()));
        Optional<ReleaseOrder.Turn> due = app.flatMap(found -> due(target, name));
        if (due.isEmpty()) {
            return TransactionPlan.only(false);
        }
        Caller caller = new Caller(
                Caller.AUTO_PROMOTION,
                null,
                Set.of(),
                Stream.concat(
                                Stream.of(app.orElseThrow().partition(target.name())),
                                RunningApp.in(target, name)
                                        .flatMap(running -> target.desired().partitionOf(running.stack()))
                                        .stream())
                        .map(partition ->
                                Grant.of(Role.SUBMITTER, target.scope().inPartition(partition)))
                        .toList());
        TransactionPlan<WriteResult> plan = pipeline.plan(
                target.snapshot(),
                Write.of(
                        target.name(),
                        caller,
                        new Deploy(List.of(new ReleaseName(name, due.get().release())), null, false)));
        EnvironmentState after = target.snapshot().with(plan.changes()).environment(target.name());
        return TransactionPlan.of(List.of(DeploymentLog.of(after)
                        .offer(
                                name,
                                new AppHistory.Offer(
                                        due.get().turn(), plan.result().change()),
                                caller,
                                clock.instant())))
                .after(plan.changes());
    }
}
