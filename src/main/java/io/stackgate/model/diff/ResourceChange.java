package io.stackgate.model.diff;

import io.stackgate.model.desired.Promotion;
import io.stackgate.model.desired.Resource;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.resource.Stored;
import io.stackgate.model.state.Catalog;
import io.stackgate.model.state.DesiredState;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One resource that differs between two states. */
public record ResourceChange(Family family, String name, Action action) {

    /** Everything that differs. Only documents are read, no payloads. */
    public static List<ResourceChange> between(DesiredState before, DesiredState after) {
        List<ResourceChange> changes = new ArrayList<>();
        before.changedIn(after).forEach(id -> changes.add(of(id, before, after)));
        Optional<Stored<Promotion>> was = before.promotion();
        Optional<Stored<Promotion>> is = after.promotion();
        if (!was.equals(is)) {
            changes.add(new ResourceChange(
                    Family.PROMOTION,
                    is.or(() -> was).orElseThrow().value().metadata().name(),
                    Action.of(was.isPresent(), is.isPresent())));
        }
        return changes;
    }

    public static ResourceChange of(ResourceId id, DesiredState before, DesiredState after) {
        return new ResourceChange(id.family(), id.name(), actionOf(id, before, after));
    }

    public ResourceId id() {
        return new ResourceId(family, name);
    }

    private static Action actionOf(ResourceId id, DesiredState before, DesiredState after) {
        Optional<Stored<Resource>> is = after.resource(id);
        if (is.filter(stored -> stored.value().isDeleting()).isPresent()) {
            return Action.DELETING;
        }
        if (id.family() == Family.UNIT && after.blocks().containsKey(id.address())) {
            return Action.WAITING;
        }
        return is.isEmpty()
                ? Action.REMOVED
                : Action.of(Catalog.locate(before.tree(), id.stem()).isPresent(), true);
    }
}
