package io.stackgate.workflow.review;

import io.stackgate.model.desired.Promotion;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.resource.Stored;
import io.stackgate.model.state.DesiredState;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Snapshot;
import io.stackgate.workflow.write.Apply;
import io.stackgate.workflow.write.CandidateBuilder;
import io.stackgate.workflow.write.CheckedWrite;
import io.stackgate.workflow.write.Operation;
import io.stackgate.workflow.write.Promote;
import io.stackgate.workflow.write.RegressionMarker;
import io.stackgate.workflow.write.Rollback;
import io.stackgate.workflow.write.Write;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Works a Change's request out again, without taking back anything newer that has landed since it was made. */
@Component
record ChangeRefresher(CandidateBuilder checks, List<RequestSource> sources) {

    /** A stored request, brought up to date by whatever has made it. */
    Operation asOfNow(Snapshot snapshot, ChangeRecord change, Operation stored) {
        return sources.stream()
                .flatMap(source -> source.asOfNow(snapshot, change, stored).stream())
                .findFirst()
                .orElse(stored);
    }

    /** {@code plain} is the same request with nothing left alone, if that has been worked out already. */
    CheckedWrite rework(Snapshot snapshot, Write asked, ChangeRecord change, Optional<CheckedWrite> plain) {
        EnvironmentState now = snapshot.environment(change.environment());
        CommitsSince since = new CommitsSince(change, now);
        Write write = asked;
        Set<ResourceId> leftAlone = new TreeSet<>();
        write.operation()
                .readsAt(snapshot)
                .ifPresent(commit -> leftAlone.addAll(since.rootsReadAfter(commit, sendsDocuments(asked.operation()))));
        CheckedWrite checked = leftAlone.isEmpty() && plain.isPresent()
                ? plain.get()
                : checks.run(snapshot, write, Set.copyOf(leftAlone));
        if (write.operation() instanceof Promote promote && promote.sourceDesiredRevision() != null) {
            Optional<Promotion.Source> newer =
                    since.newerSource(checked.candidate().state());
            if (newer.isPresent()) {
                write = write.doing(promote.fromState(
                        newer.get().desiredRevision().hex(),
                        Objects.toString(newer.get().observedRevision(), null)));
                checked = checks.run(snapshot, write, Set.copyOf(leftAlone));
            }
        }
        // A template comes first, since leaving it alone takes care of the Stacks that follow it.
        for (Predicate<ResourceId> turn :
                List.<Predicate<ResourceId>>of(id -> id.family() == Family.STACK_TEMPLATE, id -> true)) {
            DesiredState seen = now.withDesired(change.proposal().base()).desired();
            List<ResourceId> goingBack = write.operation() instanceof Rollback
                    ? List.of()
                    : RegressionMarker.toOlderCommits(now, checked.candidate().state()).stream()
                            .filter(turn)
                            .filter(id -> !seen.resource(id)
                                    .map(Stored::blob)
                                    .equals(now.desired().resource(id).map(Stored::blob)))
                            .map(ResourceId::root)
                            .toList();
            if (leftAlone.addAll(goingBack)) {
                checked = checks.run(snapshot, write, Set.copyOf(leftAlone));
            }
        }
        if (write.operation() instanceof Promote && leftAlone.addAll(bystanders(change, checked))) {
            checked = checks.run(snapshot, write, Set.copyOf(leftAlone));
        }
        return checked;
    }

    /** What has had a hotfix or a rollback since, and was not the Change's business when it was made, with the templates that would move it. */
    private static List<ResourceId> bystanders(ChangeRecord change, CheckedWrite checked) {
        EnvironmentState now = checked.base();
        DesiredState seen = now.withDesired(change.proposal().base()).desired();
        DesiredState proposed = now.withDesired(change.proposal().revision()).desired();
        return RegressionMarker.undone(
                        now, checked.candidate().state(), checked.write().operation())
                .keySet()
                .stream()
                .filter(id -> !seen.differsInContent(id, proposed) && seen.differsInContent(id, now.desired()))
                .map(ResourceId::root)
                .flatMap(root -> Stream.concat(
                        Stream.of(root),
                        root.family() == Family.STACK
                                ? now
                                        .desired()
                                        .stack(root.name())
                                        .map(stack -> ResourceId.template(stack.value()
                                                .spec()
                                                .templateRef()
                                                .name()))
                                        .stream()
                                : Stream.empty()))
                .toList();
    }

    /** What is left after newer releases may be no more than the record of a promotion. */
    static boolean changesNothing(CheckedWrite checked) {
        DesiredState before = checked.base().desired();
        DesiredState after = checked.candidate().state();
        return before.tree().id().equals(after.tree().id())
                || (!checked.leftAlone().isEmpty()
                        && before.changedIn(after).stream()
                                .noneMatch(id -> id.family() == Family.STACK_TEMPLATE
                                        || before.differsInContent(id, after)
                                        || !before.resource(id)
                                                .map(stored -> stored.value().metadata())
                                                .equals(after.resource(id)
                                                        .map(stored ->
                                                                stored.value().metadata()))));
    }

    private static boolean sendsDocuments(Operation operation) {
        return operation instanceof Apply apply && !apply.documents().isEmpty();
    }
}
