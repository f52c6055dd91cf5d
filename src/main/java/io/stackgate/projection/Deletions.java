package io.stackgate.projection;

import io.stackgate.resource.DesiredEdit;
import io.stackgate.resource.DesiredState;
import io.stackgate.resource.Family;
import io.stackgate.resource.ResourceId;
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
