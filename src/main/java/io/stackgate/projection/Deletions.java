package io.stackgate.projection;

import io.stackgate.problem.Wording;
import io.stackgate.resource.DesiredEdit;
import io.stackgate.resource.DesiredState;
import io.stackgate.resource.Family;
import io.stackgate.resource.ResourceId;
import io.stackgate.resource.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The first step of deleting: marking a root and all that it owns. Convergence takes the second. */
public final class Deletions {
    private Deletions() {}

    public static void mark(ResourceId root, DesiredState desired, DesiredEdit edit) {
        List<ResourceId> all = new ArrayList<>(List.of(root));
        if (root.family() == Family.STACK) {
            desired.unitsOf(root.name()).forEach(unit -> all.add(unit.id()));
        }
        all.forEach(id ->
                desired.resource(id).ifPresent(stored -> edit.put(stored.value().markedForDeletion())));
    }

    /** Says so if a template that is being deleted has to stay for now. */
    public static Optional<String> stillInUse(ResourceId root, DesiredState after) {
        if (root.family() != Family.STACK_TEMPLATE) {
            return Optional.empty();
        }
        List<String> users = after.select(Selection.stacksOf(root.name())).stream()
                .filter(stack -> after.resource(stack)
                        .filter(stored -> !stored.value().isDeleting())
                        .isPresent())
                .map(ResourceId::name)
                .toList();
        return users.isEmpty()
                ? Optional.empty()
                : Optional.of(root + " stays until its Stacks are gone, and they cannot be applied meanwhile: "
                        + Wording.list(users) + ".");
    }
}
