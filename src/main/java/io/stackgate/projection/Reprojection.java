package io.stackgate.projection;

import io.stackgate.problem.Origin;
import io.stackgate.resource.DesiredState;
import io.stackgate.resource.Stack;
import io.stackgate.resource.StackTemplate;
import io.stackgate.resource.Stored;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Projects Stacks again as they are, each under its own context, so that they take up new evidence. */
public final class Reprojection {
    private Reprojection() {}

    public static Projected of(Scene scene, Collection<String> stacks) {
        DesiredState desired = scene.desired();
        List<Projector.StackInput> inputs = new ArrayList<>();
        for (String name : stacks) {
            Stored<Stack> stored = desired.stack(name).orElseThrow();
            Stack stack = stored.value();
            StackTemplate template = desired.template(stack.spec().templateRef().name())
                    .orElseThrow()
                    .value();
            if (!stack.isDeleting() && !template.isDeleting()) {
                inputs.add(new Projector.StackInput(
                        stack.metadata(),
                        stack.authored(),
                        template,
                        desired.context(stack.contextDigest()),
                        Origin.file(stored.path()),
                        null));
            }
        }
        Projector projector = new Projector(scene);
        projector.add(inputs);
        return projector.finish();
    }
}
