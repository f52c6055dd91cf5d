package io.stackgate.workflow.review;

import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.outside.git.BranchChange;
import io.stackgate.outside.git.TransactionPlan;
import io.stackgate.project.CacheKey;
import io.stackgate.project.Project;
import io.stackgate.project.Snapshot;
import io.stackgate.project.roles.Caller;
import io.stackgate.workflow.write.Rollback;
import io.stackgate.workflow.write.integrity.DamageCheck;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Lands and ends the Changes that are due. The poller calls it, and so does each action that can make one due. */
@Component
public record DueChanges(ChangeAssessor assessor, ChangeEnder endings, DamageCheck damage) {
    private static final Logger LOG = LoggerFactory.getLogger(DueChanges.class);

    /** A rollback goes first, since the others may bring back what it takes away. Then the newest, which overtakes the rest. */
    private static final Comparator<ChangeRecord> IN_TURN = Comparator.comparing(
                    (ChangeRecord change) -> change.operation().equals(Rollback.TYPE))
            .thenComparingInt(ChangeRecord::id)
            .reversed();

    private static final CacheKey<String> FAILURE = new CacheKey<>();

    /** In every environment. A failure is logged, and shown on the Changes that it holds up. */
    public void settle(Snapshot snapshot) {
        Project project = snapshot.project();
        Set<String> due = new TreeSet<>();
        new Faults()
                .check(() -> new ChangeLog(snapshot)
                        .open()
                        .filter(change -> !project.settings().worker()
                                && !due.contains(change.environment())
                                && assessor.assess(snapshot, change).isDue())
                        .forEach(change -> due.add(change.environment())));
        for (String environment : due) {
            try {
                settle(project, environment, change -> Caller.SERVICE);
            } catch (Problem cannotWrite) {
                LOG.warn(
                        "A Change of {}/{} is due, but could not be ended: {}",
                        project.name(),
                        environment,
                        Wording.oneLine(cannotWrite.detail()));
            }
        }
    }

    /** Returns the project as that has left it. {@code actor} says who lands a Change. */
    Snapshot settle(Project project, String environment, Function<ChangeRecord, Caller> actor) {
        try {
            Snapshot after = project.write(environment, snapshot -> plan(snapshot, environment, actor));
            project.caches(environment).remove(FAILURE);
            return after;
        } catch (Problem failure) {
            noteFailure(project, environment, failure);
            throw failure;
        }
    }

    void noteFailure(Project project, String environment, Problem failure) {
        project.caches(environment).put(FAILURE, failure.detail());
    }

    TransactionPlan<Snapshot> plan(Snapshot start, String environment, Function<ChangeRecord, Caller> actor) {
        damage.requireRecords(start, environment);
        Snapshot snapshot = start;
        List<BranchChange> changes = new ArrayList<>();
        for (ChangeRecord change : new ChangeLog(start)
                .open()
                .filter(open -> open.environment().equals(environment))
                .sorted(IN_TURN)
                .toList()) {
            Assessment assessment = assessor.assess(snapshot, change);
            if (assessment.isDue()) {
                List<BranchChange> ending = endings.settle(snapshot, assessment, actor.apply(change))
                        .changes();
                changes.addAll(ending);
                snapshot = snapshot.with(ending);
            }
        }
        return new TransactionPlan<>(snapshot, changes);
    }

    /** Why what is due in an environment has not landed, as far as this instance knows. */
    Optional<String> obstacle(Project project, String environment) {
        return project.authority()
                .freshness()
                .trouble()
                .or(() -> project.caches(environment).find(FAILURE));
    }
}
