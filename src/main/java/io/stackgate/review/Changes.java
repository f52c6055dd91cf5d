package io.stackgate.review;

import static java.util.Objects.requireNonNull;

import io.stackgate.diff.Diff;
import io.stackgate.git.Plan;
import io.stackgate.problem.Problem;
import io.stackgate.problem.Wording;
import io.stackgate.project.Caller;
import io.stackgate.project.Project;
import io.stackgate.project.Snapshot;
import io.stackgate.tree.TreeIndex;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Reads Changes. A read also ends any that is due, which repairs a landing that a crash has cut short. */
@Component
public final class Changes {
    private static final Logger LOG = LoggerFactory.getLogger(Changes.class);

    private final Assessor assessor;
    private final Landing landing;
    private final Map<Project, TreeIndex<Closed, Integer>> indexes = new ConcurrentHashMap<>();

    Changes(Assessor assessor, Landing landing) {
        this.assessor = assessor;
        this.landing = landing;
    }

    public Change get(Project project, String id, Caller caller) {
        return project.read(snapshot -> view(snapshot, require(snapshot, id), caller));
    }

    /** Newest first. Asking for a pending state reads no closed Change. */
    public Stream<Change> list(
            Snapshot snapshot,
            Set<ChangeState> states,
            @Nullable String environment,
            @Nullable String after,
            Caller caller) {
        if (after != null && !after.matches("[0-9]{1,9}")) {
            throw Problem.badRequest("after must be the id of a Change.");
        }
        int below = after == null ? Integer.MAX_VALUE : Integer.parseInt(after);
        ChangeLog log = new ChangeLog(snapshot);
        Stream<ChangeRecord> records = states.stream().allMatch(state -> state != null && state.isPending())
                ? log.open().filter(record -> record.id() < below)
                : log.all(below, worthReading(snapshot.project(), log, states, environment));
        return records.filter(
                        record -> environment == null || record.environment().equals(environment))
                .map(record -> view(snapshot, record, caller))
                .filter(change -> states.contains(change.state()));
    }

    public List<Change> pending(Snapshot snapshot, Caller caller) {
        return list(snapshot, EnumSet.of(ChangeState.OPEN, ChangeState.STALE), null, null, caller)
                .toList();
    }

    /** Whether this is a Change that an auto-promotion has opened, and that can no longer land. It ends nothing. */
    public boolean isStaleAutomatic(Snapshot snapshot, String id) {
        ChangeLog log = new ChangeLog(snapshot);
        return log.find(id)
                .filter(record -> record.ending() == null
                        && record.isAutomatic()
                        && assessor.assess(snapshot, log, record).state() == ChangeState.STALE)
                .isPresent();
    }

    /** What was reviewed: the candidate against the commit that it was made on. */
    public Diff diff(Project project, Change change) {
        return new Diff(
                project.desiredAt(change.environment(), change.baseRevision()),
                project.desiredAt(change.environment(), change.revision()),
                project.objects()::tree);
    }

    /** Ends the Change if it is due, and returns it as it then is. */
    Change settle(Project project, ChangeRecord known, Caller caller, Caller actor) {
        return project.write(known.environment(), snapshot -> {
            ChangeLog log = new ChangeLog(snapshot);
            ChangeRecord record = require(snapshot, Integer.toString(known.id()));
            if (record.ending() != null) {
                return Plan.only(closed(record, caller, project));
            }
            Assessment assessment = assessor.assess(snapshot, log, record);
            return assessment.isDue()
                    ? landing.settle(snapshot, assessment, actor).map(ended -> closed(ended, caller, project))
                    : Plan.only(open(assessment, caller, project));
        });
    }

    static ChangeRecord require(Snapshot snapshot, String id) {
        return new ChangeLog(snapshot)
                .find(id)
                .orElseThrow(() -> Problem.notFound("The project has no Change " + Wording.quote(id) + "."));
    }

    /** Where every closed Change is wanted, a page is soon full, and the index is not worth its first reading. */
    private IntPredicate worthReading(
            Project project, ChangeLog log, Set<ChangeState> states, @Nullable String environment) {
        List<ChangeState> endings = Arrays.stream(ChangeState.values())
                .filter(state -> !state.isPending())
                .toList();
        if (environment == null && states.containsAll(endings)) {
            return id -> true;
        }
        Set<Integer> ids = log.openOr(
                endings.stream()
                        .filter(states::contains)
                        .map(state -> new Closed(state, environment))
                        .toList(),
                indexes.computeIfAbsent(project, unused -> ChangeLog.newIndex(project.catalog())));
        return ids::contains;
    }

    private Change view(Snapshot snapshot, ChangeRecord record, Caller caller) {
        Project project = snapshot.project();
        if (record.ending() != null) {
            return closed(record, caller, project);
        }
        Assessment assessment = assessor.assess(snapshot, new ChangeLog(snapshot), record);
        if (!assessment.isDue()) {
            return open(assessment, caller, project);
        }
        // A read must not wait for a remote that is known to be failing.
        Optional<String> trouble = project.authority().freshness().trouble();
        if (trouble.isPresent()) {
            return heldUp(assessment, trouble.get(), caller, project);
        }
        try {
            return settle(project, record, caller, Caller.SERVICE);
        } catch (Problem cannotWrite) {
            LOG.warn(
                    "Change {} of {} is due, but could not be ended: {}",
                    record.id(),
                    project.name(),
                    cannotWrite.detail());
            return heldUp(assessment, cannotWrite.detail(), caller, project);
        }
    }

    private static Change heldUp(Assessment due, String cause, Caller caller, Project project) {
        return Change.of(due.change(), ChangeState.OPEN, List.of(cause), due.findings(), caller, project.name());
    }

    private static Change open(Assessment assessment, Caller caller, Project project) {
        return Change.of(
                assessment.change(),
                assessment.state(),
                assessment.blockedBy(),
                assessment.findings(),
                caller,
                project.name());
    }

    static Change closed(ChangeRecord record, Caller caller, Project project) {
        return Change.of(record, requireNonNull(record.ending()).state(), List.of(), List.of(), caller, project.name());
    }
}
