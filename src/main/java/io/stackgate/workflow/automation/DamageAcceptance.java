package io.stackgate.workflow.automation;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.Revision;
import io.stackgate.base.tree.Tree;
import io.stackgate.base.tree.TreeEdit;
import io.stackgate.outside.git.BranchChange;
import io.stackgate.outside.git.CommitMessage;
import io.stackgate.outside.git.SignedRecordBranch;
import io.stackgate.outside.git.TransactionPlan;
import io.stackgate.project.Acceptances;
import io.stackgate.project.BranchDamage;
import io.stackgate.project.Project;
import io.stackgate.project.SignedBranches;
import io.stackgate.project.Snapshot;
import io.stackgate.project.controls.ControlRecord;
import io.stackgate.project.roles.Caller;
import io.stackgate.project.roles.Grant;
import io.stackgate.project.roles.Role;
import io.stackgate.project.roles.Scope;
import io.stackgate.workflow.fleet.FleetRecord;
import io.stackgate.workflow.review.ChangeRecord;
import io.stackgate.workflow.review.DueChanges;
import io.stackgate.workflow.review.Reviews;
import io.stackgate.workflow.write.integrity.DamageCheck;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** An admin's way out of damage that cannot be undone: the branches are accepted as they are, on the record. */
@Component
public record DamageAcceptance(DamageCheck damage, Reviews reviews, DueChanges due, Clock clock) {

    /**
     * Accepts one damaged branch.
     *
     * @param revision its head as the admin has seen it; forty zeros stand for none
     */
    public void accept(Project project, Caller caller, String branch, String revision, String reason) {
        caller.require(Role.ADMIN, Scope.of(project.name(), Grant.ANY));
        if (reason.isBlank()) {
            throw Problem.badRequest("Accepting a branch needs a reason, which is recorded. Give one.");
        }
        project.perform(
                "accept-state",
                () -> project.write(
                        Set.of(SignedBranches.ACCEPTANCES),
                        snapshot -> plan(snapshot, caller, branch, revision, reason.strip())),
                unused -> "committed");
        due.settle(project.recent());
    }

    private TransactionPlan<Boolean> plan(Snapshot snapshot, Caller caller, String branch, String seen, String reason) {
        List<BranchDamage> all = damage.inProject(snapshot);
        BranchDamage found = all.stream()
                .filter(one -> one.branch().equals(branch))
                .findFirst()
                .orElseThrow(() -> new Problem(
                        ErrorCode.CONFLICT,
                        "There is nothing to accept on " + Wording.quote(branch) + ". "
                                + (all.isEmpty()
                                        ? "No branch has lost commits or lacks a known signature."
                                        : Wording.choices(
                                                branch,
                                                all.stream()
                                                        .map(BranchDamage::branch)
                                                        .toList()))));
        Revision head = snapshot.refs().branch(branch).orElse(null);
        if (!seen.equalsIgnoreCase(head == null ? Revision.NONE : head.hex())) {
            throw new Problem(
                    ErrorCode.HEAD_MOVED,
                    "The head of %s is %s, not the revision %s. Look at it again before you accept it."
                            .formatted(branch, head == null ? Revision.NONE : head, Wording.quote(seen)));
        }
        // Writing to the record of acceptances would otherwise hide its own damage.
        if (!branch.equals(SignedBranches.ACCEPTANCES)) {
            BranchDamage.requireNone(all.stream()
                    .filter(one -> one.branch().equals(SignedBranches.ACCEPTANCES))
                    .toList());
        }
        Instant time = clock.instant();
        CommitMessage message =
                CommitMessage.of("Accept " + branch + " as it is").withBody(reason);
        List<BranchChange> changes = new ArrayList<>(adopt(snapshot, branch, caller, time, message));
        Snapshot adopted = snapshot.with(changes);
        changes.add(Acceptances.of(adopted)
                .add(
                        new Acceptances.Accepted(branch, head, found.evidence(), caller.person(), reason, time),
                        adopted,
                        caller,
                        time,
                        message));
        return TransactionPlan.of(changes);
    }

    /**
     * Signs what a signed branch holds, if no known key has. A stop stays in force. Open Changes end, since anyone may
     * have written them and their approvals, and for the same reason earlier acceptances are dropped.
     */
    private List<BranchChange> adopt(
            Snapshot snapshot, String branch, Caller caller, Instant time, CommitMessage message) {
        SignedRecordBranch ledger = snapshot.project().ledger(branch);
        if (!SignedBranches.has(branch) || !ledger.isUnsigned(snapshot.refs())) {
            return List.of();
        }
        Tree found = ledger.readUnverified(snapshot.refs());
        TreeEdit kept = found.edit();
        found.leaves().stream()
                .filter(file -> !isReadable(snapshot, branch, found, file))
                .forEach(file -> kept.remove(file.path()));
        List<BranchChange> changes = new ArrayList<>(List.of(ledger.write(
                snapshot.refs(), kept.build(), List.of(), caller.author(), time, caller.requesting(message))));
        if (branch.equals(SignedBranches.CHANGES)) {
            changes.addAll(reviews.withdrawAll(
                    snapshot.with(changes),
                    caller,
                    "Its record was not signed with a known key. Make the request again."));
        }
        return changes;
    }

    private static boolean isReadable(Snapshot snapshot, String branch, Tree tree, Entry file) {
        Class<?> type = branch.startsWith(SignedBranches.CONTROLS)
                ? ControlRecord.class
                : file.path().endsWith("/change.json")
                        ? ChangeRecord.class
                        : file.path().startsWith("fleets/") ? FleetRecord.class : ObjectNode.class;
        return !branch.equals(SignedBranches.ACCEPTANCES)
                && file.mode().isFile()
                && new Faults()
                        .attempt(() -> snapshot.project().catalog().read(tree, file, type))
                        .isPresent();
    }
}
