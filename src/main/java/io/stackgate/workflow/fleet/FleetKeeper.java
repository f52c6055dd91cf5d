package io.stackgate.workflow.fleet;

import static java.util.stream.Collectors.toSet;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.model.state.IndexQuery;
import io.stackgate.outside.git.TransactionPlan;
import io.stackgate.project.BackgroundTask;
import io.stackgate.project.Project;
import io.stackgate.project.Projects;
import io.stackgate.project.Snapshot;
import io.stackgate.project.roles.Caller;
import io.stackgate.workflow.assembly.SourcePaths;
import io.stackgate.workflow.review.Change;
import io.stackgate.workflow.review.Changes;
import io.stackgate.workflow.run.RunRequest;
import io.stackgate.workflow.run.Runs;
import io.stackgate.workflow.write.WritePipeline;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** What fleets do by themselves: automatic rollouts go on, sandboxes finish their deletions, and what has become empty is let go. */
@Component
public final class FleetKeeper {
    private static final Logger LOG = LoggerFactory.getLogger(FleetKeeper.class);
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private final Projects projects;
    private final AutomaticRollouts rollouts;
    private final WritePipeline pipeline;
    private final Changes changes;
    private final Runs runs;
    private final Clock clock;
    private final BackgroundTask keeping = new BackgroundTask("Fleets", this::keep);

    FleetKeeper(
            Projects projects,
            AutomaticRollouts rollouts,
            WritePipeline pipeline,
            Changes changes,
            Runs runs,
            Clock clock) {
        this.pipeline = pipeline;
        this.projects = projects;
        this.rollouts = rollouts;
        this.changes = changes;
        this.runs = runs;
        this.clock = clock;
    }

    @Scheduled(
            initialDelayString = "${stackgate.poll-interval:15s}",
            fixedDelayString = "${stackgate.poll-interval:15s}")
    void keepAll() {
        projects.spread(project -> {
            if (project.firstSeen().isPresent() && !project.settings().worker()) {
                keeping.request(project);
            }
        });
    }

    public void keep(Project project) {
        attempt(project.name(), () -> new FleetLog(project.recent()).all().forEach(record -> keep(project, record)));
    }

    private void keep(Project project, FleetRecord record) {
        record.rollouts()
                .forEach(
                        automatic -> attempt(record.name(), () -> rollouts.carryOn(project, record.name(), automatic)));
        attempt(record.name(), () -> {
            Snapshot recent = project.recent();
            finishDeletions(project, recent, record);
            if (!declared(recent, record).containsAll(record.clusters())) {
                letGo(project, record);
            }
        });
    }

    /** Nobody converges a sandbox otherwise. It delivers nothing, so this only records the teardowns. */
    private void finishDeletions(Project project, Snapshot snapshot, FleetRecord record) {
        for (String sandbox : record.sandboxes()) {
            if (!snapshot.controls().layout().isAuthored(sandbox)
                    && !snapshot.environment(sandbox)
                            .desired()
                            .select(IndexQuery.DELETING)
                            .isEmpty()) {
                runs.await(
                        project,
                        sandbox,
                        runs.start(project, sandbox, RunRequest.automatic(RunRequest.Type.CONVERGE))
                                .id(),
                        PATIENCE);
            }
        }
    }

    private void letGo(Project project, FleetRecord record) {
        Snapshot recent = project.recent();
        List<Change> pending = changes.pending(recent, Caller.SERVICE);
        if (!withoutEmpty(recent, record, pending).equals(record)) {
            project.write(FleetWrite.queues(recent, record.name(), List.of()), snapshot -> {
                pipeline.requireRecords(snapshot);
                FleetLog log = new FleetLog(snapshot);
                return TransactionPlan.of(log.find(record.name())
                        .map(current -> log.write(
                                withoutEmpty(snapshot, current, pending),
                                Caller.SERVICE,
                                clock.instant(),
                                "Let go of the clusters that the fleet " + record.name() + " has left"))
                        .orElse(List.of()));
            });
        }
    }

    /** While its manifest cannot be read, a fleet keeps all of its clusters. */
    private static Set<String> declared(Snapshot snapshot, FleetRecord record) {
        return record.down()
                ? Set.of()
                : new Faults()
                        .attempt(() ->
                                record.declaration(SourcePaths.of(snapshot, null)).manifest().spec().clusters().stream()
                                        .map(FleetManifest.Cluster::name)
                                        .collect(toSet()))
                        .orElseGet(() -> Set.copyOf(record.clusters()));
    }

    /** A sandbox stays for as long as anything at all is in it, since nothing could reach that afterwards. */
    private static FleetRecord withoutEmpty(Snapshot snapshot, FleetRecord record, List<Change> pending) {
        Set<String> declared = declared(snapshot, record);
        FleetSnapshot survey = new FleetSnapshot(snapshot, record, pending);
        List<String> staying = record.clusters().stream()
                .filter(cluster -> declared.contains(cluster)
                        || snapshot.controls().faultOf(cluster).isPresent()
                        || !survey.stacks(cluster).isEmpty()
                        || !survey.pendingIn(cluster).isEmpty()
                        || (record.sandboxes().contains(cluster)
                                && survey.state(cluster)
                                        .filter(state -> ClusterEnvironments.contents(state.desired())
                                                .findAny()
                                                .isPresent())
                                        .isPresent()))
                .toList();
        return record.in(
                staying, record.sandboxes().stream().filter(staying::contains).toList());
    }

    private static void attempt(String what, Runnable work) {
        try {
            work.run();
        } catch (Problem problem) {
            // Waiting out a freeze is no fault, and may take days.
            LOG.atLevel(problem.code() == ErrorCode.FROZEN ? Level.DEBUG : Level.WARN)
                    .log("Looking after {} failed, and is tried again: {}", what, Wording.oneLine(problem.detail()));
        }
    }
}
