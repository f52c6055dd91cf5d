package io.stackgate.workflow.write;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.model.desired.Resource;
import io.stackgate.model.projection.Deletions;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.resource.Stored;
import io.stackgate.model.state.DesiredEdit;
import io.stackgate.model.state.DesiredState;
import io.stackgate.outside.git.CommitMessage;
import java.util.Optional;

/**
 * Marks a root, and all that it owns, for deletion. The UID makes sure that it is the one which the caller has seen.
 */
public record Delete(Family family, String name, String uid) implements Operation {
    /** Stands for the UID of a direct Unit that has only ever waited, and so has none. */
    private static final String NO_UID = "none";

    /** For a write that names the head which its caller has seen, and with that the root. */
    public static Delete ofCurrent(ResourceId root, DesiredState desired) {
        return new Delete(
                root.family(),
                root.name(),
                desired.resource(root)
                        .map(stored -> stored.value().metadata().uid().value())
                        .orElse(NO_UID));
    }

    @Override
    public String type() {
        return "delete";
    }

    @Override
    public Candidate plan(OperationContext context) {
        ResourceId id = new ResourceId(family, name);
        DesiredState desired = context.desired();
        DesiredEdit edit = desired.edit(context.defaultFormat());
        Optional<Resource> target =
                Address.parse(name).flatMap(valid -> desired.resource(id)).map(Stored::value);
        boolean onlyWaits =
                family == Family.UNIT && target.isEmpty() && desired.blocks().containsKey(id.address());
        if (target.isEmpty() && !onlyWaits) {
            throw Problem.notFound("There is no %s %s in %s."
                    .formatted(
                            family.title(), Wording.quote(name), context.state().name()));
        }
        if (!id.root().equals(id)) {
            throw Problem.invalid("%s is owned by %s. Delete that, or take the Unit out of its 'units' or its template."
                    .formatted(id, id.root()));
        }
        if (target.filter(resource -> resource.metadata().isOfAnApp()).isPresent()) {
            throw new Problem(
                    ErrorCode.CONFLICT,
                    "%s belongs to the App %s. Remove that with DELETE apps/%2$s.".formatted(id, name));
        }
        String live = target.map(resource -> resource.metadata().uid().value()).orElse(NO_UID);
        if (!live.equals(uid)) {
            throw new Problem(
                    ErrorCode.STALE_UID,
                    "%s has the uid %s, not %s. It may have been created anew: look at it again before you delete it."
                            .formatted(id, live, Wording.quote(uid)));
        }
        if (onlyWaits) {
            edit.unblock(id.address());
        }
        Deletions.mark(id, desired, edit);
        return Candidate.of(
                edit.build(),
                CommitMessage.of("Delete " + id + " from " + context.state().name()));
    }
}
