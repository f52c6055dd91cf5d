package io.stackgate.workflow.app;

import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.model.projection.Deletions;
import io.stackgate.model.resource.Name;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.state.DesiredEdit;
import io.stackgate.model.state.DesiredState;
import io.stackgate.outside.git.CommitMessage;
import io.stackgate.workflow.write.Candidate;
import io.stackgate.workflow.write.Operation;
import io.stackgate.workflow.write.OperationContext;
import java.util.Set;
import java.util.stream.Stream;

/** Marks an App's Stack and template for deletion in one environment. The App need not be declared any more. */
public record RemoveApp(String app) implements Operation {
    @Override
    public String type() {
        return "delete";
    }

    @Override
    public Set<String> apps() {
        return Set.of(app);
    }

    @Override
    public Candidate plan(OperationContext context) {
        DesiredState desired = context.desired();
        if (!app.matches(Name.FORM) || !desired.isOfAnApp(ResourceId.stack(app))) {
            throw Problem.notFound("There is no App %s in %s."
                    .formatted(Wording.quote(app), context.state().name()));
        }
        DesiredEdit edit = desired.edit(context.defaultFormat());
        Stream.of(ResourceId.stack(app), ResourceId.template(app)).forEach(root -> Deletions.mark(root, desired, edit));
        return Candidate.of(
                edit.build(),
                CommitMessage.of(
                        "Remove the App " + app + " from " + context.state().name()));
    }
}
