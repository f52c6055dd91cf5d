package io.stackgate.query;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.tree.Revision;
import io.stackgate.outside.git.MirrorFreshness;
import io.stackgate.project.BranchDamage;
import io.stackgate.project.ControlLog;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Project;
import io.stackgate.project.Snapshot;
import io.stackgate.workflow.review.ChangeLog;
import io.stackgate.workflow.write.integrity.DamageCheck;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Finds what is wrong with a project. */
@Component
public record HealthCheck(DamageCheck damage) {
    private static final int LISTED = 20;

    /** Asks the remote first if a read would. Its failure is then part of the answer. */
    public ProjectHealth afterLooking(Project project) {
        try {
            project.recent();
        } catch (Problem unreachable) {
            return new ProjectHealth(ProjectHealth.Status.UNAVAILABLE, null, List.of(unreachable.detail()), List.of());
        }
        return of(project);
    }

    /** From what is known, without waiting for the remote. */
    public ProjectHealth of(Project project) {
        MirrorFreshness freshness = project.authority().freshness();
        Long age = freshness.age().map(Duration::toSeconds).orElse(null);
        List<String> problems = new ArrayList<>(freshness.trouble().stream().toList());
        Snapshot snapshot = project.known();
        if (snapshot.sourceHead().isEmpty() && !problems.isEmpty()) {
            return new ProjectHealth(ProjectHealth.Status.UNAVAILABLE, age, problems, List.of());
        }
        List<BranchDamage> damaged = List.of();
        try {
            if (snapshot.sourceHead().isPresent()) {
                damaged = damage.inProject(snapshot);
                damaged.stream().limit(LISTED).forEach(one -> problems.add(one.inWords()));
                snapshot.controls().names().stream()
                        .flatMap(name -> faults(snapshot, name))
                        .distinct()
                        .limit(LISTED)
                        .forEach(problems::add);
            }
        } catch (Problem unreadable) {
            problems.add(unreadable.detail());
            return new ProjectHealth(
                    unreadable.code() == ErrorCode.DAMAGED_STATE
                            ? ProjectHealth.Status.DEGRADED
                            : ProjectHealth.Status.UNAVAILABLE,
                    age,
                    problems,
                    List.of());
        }
        return new ProjectHealth(
                !problems.isEmpty()
                        ? ProjectHealth.Status.DEGRADED
                        : age != null ? ProjectHealth.Status.UP : ProjectHealth.Status.UNKNOWN,
                age,
                problems,
                damaged.stream()
                        .map(one -> new ProjectHealth.DamagedBranch(
                                one.branch(),
                                snapshot.refs()
                                        .branch(one.branch())
                                        .map(Revision::hex)
                                        .orElse(Revision.NONE),
                                one.cause()))
                        .toList());
    }

    private Stream<String> faults(Snapshot snapshot, String name) {
        try {
            EnvironmentState state = snapshot.environment(name);
            damage.requireValidGraph(state);
            new ControlLog(state).read();
            List<String> proposed = new ChangeLog(snapshot)
                    .open()
                    .filter(change -> change.environment().equals(name))
                    .flatMap(change -> change.proposal().partitions().stream())
                    .toList();
            return Stream.concat(
                    state
                            .environment()
                            .fault()
                            .map(fault -> "The environment " + name
                                    + " takes only stops and rollbacks, by its last valid declaration. "
                                    + fault.detail())
                            .stream(),
                    state.environment().policy().idlePartitions(state.desired(), proposed).stream()
                            .map(sentence -> "In " + name + ": " + sentence));
        } catch (Problem unusable) {
            return Stream.of("The environment " + name + " cannot be used. " + unusable.detail());
        }
    }
}
