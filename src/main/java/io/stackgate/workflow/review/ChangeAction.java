package io.stackgate.workflow.review;

import com.fasterxml.jackson.annotation.JsonValue;
import io.stackgate.base.binding.Binder;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.project.roles.Caller;
import io.stackgate.project.roles.Role;
import io.stackgate.project.roles.Scope;
import java.util.List;
import java.util.Optional;

/** What can be done with a Change, and why a given caller cannot do it now. */
public enum ChangeAction {
    APPROVE,
    REJECT,
    WITHDRAW,
    REFRESH;

    /** The caller's role is checked before the state, so that the answer to a stranger is always the same. */
    Optional<Problem> objection(Assessment assessment, ChangeAssessor assessor, Caller caller, String project) {
        ChangeRecord change = assessment.change();
        ChangeState state = assessment.state();
        boolean own = change.isSubmitter(caller.person());
        Optional<Problem> forbidden = switch (this) {
            case APPROVE ->
                own
                        ? Optional.of(new Problem(
                                ErrorCode.FORBIDDEN,
                                "You submitted this Change, so you cannot approve it. Ask another reviewer."))
                        : lacking(Role.REVIEWER, change, caller, project)
                                .or(() -> assessor.whyMayNotCount(change, caller.person())
                                        .map(reason -> new Problem(ErrorCode.FORBIDDEN, reason)));
            case REJECT -> lacking(Role.REVIEWER, change, caller, project);
            case WITHDRAW ->
                own || lacking(Role.ADMIN, change, caller, project).isEmpty()
                        ? Optional.empty()
                        : Optional.of(new Problem(
                                ErrorCode.FORBIDDEN,
                                "Only its submitter or an admin can withdraw a Change. A reviewer can reject it."));
            case REFRESH -> lacking(Role.SUBMITTER, change, caller, project);
        };
        return forbidden.or(() -> {
            ChangeRecord.Ending ending = assessment.ending();
            if (ending != null) {
                String why = ending.overtakenBy() == null
                        ? ""
                        : ", since Change " + ending.overtakenBy() + " has overtaken it";
                return Optional.of(new Problem(
                        ErrorCode.CHANGE_CLOSED,
                        "This Change is " + state + why + ", and cannot be changed any more."));
            }
            return this == APPROVE && state == ChangeState.STALE
                    ? Optional.of(new Problem(
                            ErrorCode.CHANGE_STALE,
                            "This Change is stale. It has to be refreshed before it can be approved."))
                    : Optional.empty();
        });
    }

    private static Optional<Problem> lacking(Role role, ChangeRecord change, Caller caller, String project) {
        List<Optional<String>> scopes = change.proposal().partitions().isEmpty()
                ? List.of(Optional.empty())
                : change.proposal().scopes().toList();
        return scopes.stream()
                .flatMap(partition ->
                        caller.whyNot(role, new Scope(project, change.environment(), partition.orElse(null))).stream())
                .findFirst();
    }

    @JsonValue
    @Override
    public String toString() {
        return Binder.word(this);
    }
}
