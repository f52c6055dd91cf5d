package io.stackgate.workflow.review;

import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.TreeIndex;
import io.stackgate.model.diff.Diff;
import io.stackgate.project.BranchDamage;
import io.stackgate.project.Project;
import io.stackgate.project.SignedBranches;
import io.stackgate.project.Snapshot;
import io.stackgate.project.roles.Caller;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Reads Changes. It never writes: one whose record is behind is shown as it stands. */
@Component
public final class Changes {

    private final ChangeAssessor assessor;
    private final DueChanges due;
    private final Map<Project, TreeIndex<ChangeClosing, Integer>> indexes = new ConcurrentHashMap<>();

    Changes(ChangeAssessor assessor, DueChanges due) {
        this.assessor = assessor;
        this.due = due;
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

    /** Those among the latest Changes that have ended, newest first. */
    public Stream<Change> latelyClosed(Snapshot snapshot, Predicate<ChangeRecord> wanted, Caller caller) {
        return new ChangeLog(snapshot)
                .latest()
                .filter(record -> record.ending() != null && wanted.test(record))
                .map(record -> view(snapshot, record, caller));
    }

    public boolean lacksApproval(Snapshot snapshot, Change change) {
        return !assessor.lackingApprovals(snapshot, require(snapshot, change.id()), List.of())
                .isEmpty();
    }

    /** Whether the caller may approve it, and that would bring it nearer to landing. */
    public boolean waitsFor(Snapshot snapshot, Change change, Caller caller) {
        if (!change.actions().contains(ChangeAction.APPROVE)) {
            return false;
        }
        ChangeRecord record = require(snapshot, change.id());
        return !assessor.lackingApprovals(snapshot, record, List.of())
                .equals(assessor.lackingApprovals(snapshot, record, List.of(List.copyOf(caller.groups()))));
    }

    /** Whether this is a Change that an auto-promotion has opened, and that can no longer land. */
    public boolean isStaleAutomatic(Snapshot snapshot, String id) {
        ChangeLog log = new ChangeLog(snapshot);
        return log.find(id)
                .filter(record -> record.ending() == null
                        && record.isAutomatic()
                        && assessor.assess(snapshot, record).state() == ChangeState.STALE)
                .isPresent();
    }

    /** What was reviewed: the candidate against the commit that it was made on. */
    public Diff diff(Project project, Change change) {
        return new Diff(
                project.desiredAt(change.environment(), change.baseRevision()),
                project.desiredAt(change.environment(), change.revision()),
                project.objects()::tree);
    }

    /** Refuses to take records that cannot be verified for none. */
    public static void requireReadable(Snapshot snapshot) {
        if (snapshot.project().ledger(SignedBranches.CHANGES).isUnsigned(snapshot.refs())) {
            BranchDamage.requireNone(List.of(BranchDamage.unsigned(
                    SignedBranches.CHANGES,
                    snapshot.refs().branch(SignedBranches.CHANGES).orElseThrow())));
        }
    }

    static ChangeRecord require(Snapshot snapshot, String id) {
        requireReadable(snapshot);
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
                        .map(state -> new ChangeClosing(state, environment))
                        .toList(),
                indexes.computeIfAbsent(project, unused -> ChangeLog.newIndex(project.catalog())));
        return ids::contains;
    }

    Change view(Snapshot snapshot, ChangeRecord record, Caller caller) {
        Assessment assessment = assessor.assess(snapshot, record);
        Assessment shown = assessment.isDue() && assessment.ending() == null
                ? due.obstacle(snapshot.project(), record.environment())
                        .map(assessment::heldUpBy)
                        .orElse(assessment)
                : assessment;
        return Change.of(shown, assessor, caller, snapshot.project().name());
    }
}
