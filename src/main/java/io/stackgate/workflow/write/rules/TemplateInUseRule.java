package io.stackgate.workflow.write.rules;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.state.DesiredState;
import io.stackgate.model.state.IndexQuery;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.roles.Person;
import io.stackgate.workflow.write.Objection;
import io.stackgate.workflow.write.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** A template is deleted only together with the Stacks that use it. */
@Component
@Order(90)
final class TemplateInUseRule implements Rule {
    @Override
    public Optional<Objection> toResult(EnvironmentState base, Person requester, DesiredState after) {
        DesiredState before = base.desired();
        List<Fault> faults = new ArrayList<>();
        for (ResourceId id : before.templatesChangedIn(after)) {
            if (before.isLive(id) && !after.isLive(id)) {
                List<String> users = after.select(IndexQuery.stacksOf(id.name())).stream()
                        .filter(after::isLive)
                        .map(ResourceId::name)
                        .toList();
                if (!users.isEmpty()) {
                    faults.add(Fault.of(
                            "%s would be deleted, but these Stacks use it: %s. Delete them first or in the same request, or keep the template."
                                    .formatted(id, Wording.list(users))));
                }
            }
        }
        return faults.isEmpty() ? Optional.empty() : Optional.of(Objection.of(new Problem(ErrorCode.CONFLICT, faults)));
    }
}
