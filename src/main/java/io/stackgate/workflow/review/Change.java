package io.stackgate.workflow.review;

import static java.util.stream.Collectors.toSet;

import io.stackgate.base.problem.Problem;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.app.CarriedRelease;
import io.stackgate.model.composition.Finding;
import io.stackgate.project.WriteBlackout;
import io.stackgate.project.controls.Intervention;
import io.stackgate.project.roles.Caller;
import io.stackgate.project.roles.Person;
import io.stackgate.workflow.write.Certifier;
import io.stackgate.workflow.write.proof.Unproven;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A Change as one caller sees it.
 *
 * @param remarks what was said by those who asked for the same while it was open
 * @param revision the candidate, which an approval has to name
 * @param landedRevision the desired commit that holds it; it differs from the candidate if the head had moved on
 * @param approvals those that count
 * @param reviews every approval and rejection, also of earlier candidates
 * @param unproven the Units that a promotion changes to something which its source has not run
 * @param allowUnproven the submitter's reason for that
 * @param releases what it brings of Apps, and {@code commits} their commits together
 * @param findings what certification would newly find if it landed now; none once it is stale or has ended
 * @param findingsBlock whether those keep it from landing: all under {@code certification: refuse-new}, and a fleet's clashes always
 * @param freezeOverride an admin's leave to land it in a freeze or a stop
 * @param blockedBy every condition that is not met, in words
 * @param actions what this caller may do now
 * @param unavailable why this caller may not do each of the others
 */
public record Change(
        String id,
        ChangeState state,
        String operation,
        String environment,
        String subject,
        @Nullable String message,
        String submitter,
        List<Person> submitters,
        List<Intervention> remarks,
        Instant createdAt,
        String ref,
        Revision revision,
        Revision baseRevision,
        @Nullable Revision landedRevision,
        List<String> partitions,
        List<String> warnings,
        List<Unproven> unproven,
        @Nullable String allowUnproven,
        List<CarriedRelease> releases,
        List<CarriedRelease.SourceCommit> commits,
        List<Finding> findings,
        boolean findingsBlock,
        List<ChangeRecord.Review> approvals,
        List<ChangeRecord.Review> reviews,
        ChangeRecord.@Nullable Ending ending,
        WriteBlackout.@Nullable Waiver freezeOverride,
        List<String> blockedBy,
        List<ChangeAction> actions,
        Map<String, String> unavailable) {

    static Change of(Assessment assessment, ChangeAssessor assessor, Caller caller, String project) {
        ChangeRecord record = assessment.change();
        List<String> blockedBy = assessment.blockedBy();
        List<Finding> findings = assessment.findings();
        List<ChangeAction> actions = new ArrayList<>();
        Map<String, String> unavailable = new LinkedHashMap<>();
        for (ChangeAction action : ChangeAction.values()) {
            action.objection(assessment, assessor, caller, project)
                    .map(Problem::detail)
                    .or(() -> action == ChangeAction.APPROVE && record.isApprovedBy(caller.person())
                            ? Optional.of("You have approved this Change.")
                            : Optional.empty())
                    .ifPresentOrElse(reason -> unavailable.put(action.toString(), reason), () -> actions.add(action));
        }
        ChangeRecord.Proposal proposal = record.proposal();
        ChangeRecord.Ending ending = assessment.ending();
        return new Change(
                Integer.toString(record.id()),
                assessment.state(),
                record.operation(),
                record.environment(),
                proposal.subject(),
                record.message(),
                record.submitters().get(0).name(),
                record.submitters(),
                record.remarks(),
                record.createdAt(),
                proposal.ref(),
                proposal.revision(),
                proposal.base(),
                ending == null ? null : ending.revision(),
                proposal.scopes().flatMap(Optional::stream).toList(),
                Stream.concat(proposal.warnings().stream(), assessment.warnings().stream())
                        .toList(),
                proposal.unproven(),
                proposal.allowUnproven(),
                proposal.releases(),
                CarriedRelease.commitsOf(proposal.releases()),
                findings,
                findings.stream()
                        .map(finding -> finding.fault().toString())
                        .anyMatch(finding -> blockedBy.stream().anyMatch(reason -> reason.endsWith(finding))),
                assessment.approvals(),
                record.reviews(),
                ending,
                record.freezeOverride(),
                blockedBy,
                actions,
                unavailable);
    }

    /** The conditions that are not met, without the findings that the Policy refuses. */
    public List<String> otherBlockers() {
        Set<String> refusals = findings.stream().map(Certifier::refusing).collect(toSet());
        return blockedBy.stream().filter(reason -> !refusals.contains(reason)).toList();
    }
}
