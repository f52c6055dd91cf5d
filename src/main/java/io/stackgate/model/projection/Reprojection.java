package io.stackgate.model.projection;

import io.stackgate.base.problem.Origin;
import io.stackgate.base.problem.Problem;
import io.stackgate.model.desired.Stack;
import io.stackgate.model.desired.StackTemplate;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.resource.Stored;
import io.stackgate.model.state.DesiredState;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Projects Stacks again as they are, each under its own context, so that they take up new evidence. */
public final class Reprojection {
    private Reprojection() {}

    /** One team's broken Stack must not hold up the others, so it is left as it is, with a warning. */
    public static Projected of(ProjectionScope scope, Collection<String> stacks) {
        try {
            return together(scope, stacks);
        } catch (Problem failed) {
            List<String> sound = new ArrayList<>();
            List<String> warnings = new ArrayList<>();
            for (String name : stacks.size() > 1 ? stacks : List.<String>of()) {
                try {
                    together(scope, List.of(name));
                    sound.add(name);
                } catch (Problem own) {
                    warnings.add(ResourceId.stack(name) + " is left as it is. " + own.detail());
                }
            }
            if (sound.isEmpty()) {
                throw failed;
            }
            Projected rest = together(scope, sound);
            warnings.addAll(rest.warnings());
            return new Projected(rest.state(), warnings);
        }
    }

    private static Projected together(ProjectionScope scope, Collection<String> stacks) {
        DesiredState desired = scope.desired();
        Projector projector = new Projector(scope);
        List<Projector.StackInput> inputs = new ArrayList<>();
        for (String name : stacks) {
            Stored<Stack> stored = desired.stack(name).orElseThrow();
            Stack stack = stored.value();
            StackTemplate template = desired.template(stack.spec().templateRef().name())
                    .orElseThrow()
                    .value();
            if (stack.isHeld() && !stack.isDeleting()) {
                projector.warn(stack.id()
                        + " was rolled back, and takes up no evidence until it is applied or promoted again.");
            } else if (!stack.isDeleting() && !template.isDeleting()) {
                inputs.add(new Projector.StackInput(
                        stack.metadata(),
                        stack.authored(),
                        template,
                        desired.context(stack.contextDigest()),
                        Origin.file(stored.path()),
                        null));
            }
        }
        projector.add(inputs);
        return projector.finish();
    }
}
