package io.stackgate.model.projection;

import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.state.DesiredEdit;
import io.stackgate.model.state.DesiredState;
import java.util.ArrayList;
import java.util.List;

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
}
