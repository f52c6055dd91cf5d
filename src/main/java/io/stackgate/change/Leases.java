package io.stackgate.change;

import io.stackgate.binding.Nodes;
import io.stackgate.document.Limits;
import io.stackgate.problem.ErrorCode;
import io.stackgate.problem.Problem;
import io.stackgate.problem.Wording;
import io.stackgate.project.EnvironmentState;
import io.stackgate.resource.DesiredState;
import io.stackgate.resource.Family;
import io.stackgate.resource.ResourceId;
import io.stackgate.tree.Entry;
import io.stackgate.tree.Revision;
import io.stackgate.tree.Tree;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** A Unit whose effect is running is leased, and may not change until the lease is released. */
public final class Leases {
    private static final String FOLDER = ".gitopsctr/effect-leases/units/";

    private Leases() {}

    public static void requireFree(EnvironmentState base, DesiredState after) {
        Tree leases = base.environment()
                .leaseRef()
                .map(ref -> base.snapshot().objects().tree(base.snapshot().refs(), ref))
                .orElseGet(base.desired().tree()::cleared);
        for (ResourceId id : base.desired().changedIn(after)) {
            Optional<Entry> file =
                    id.family() == Family.UNIT ? leases.file(FOLDER + id.name() + ".json") : Optional.empty();
            if (file.isPresent() && !base.desired().unit(id.address()).equals(after.unit(id.address()))) {
                JsonNode lease = leases.source(file.get(), Limits.STORED)
                        .document(Limits.STORED)
                        .tree();
                if (belongsTo(base, lease)) {
                    throw new Problem(
                            ErrorCode.LEASED,
                            "%s is being reconciled by %s, and cannot change meanwhile. Try again when that has finished."
                                    .formatted(id, Wording.quote(Nodes.text(lease.path("owner")))));
                }
            }
        }
    }

    /**
     * Environments may share a lease branch, and a lease does not say whose it is, except by the revision that it
     * names.
     */
    private static boolean belongsTo(EnvironmentState state, JsonNode lease) {
        return Revision.parse(Nodes.text(lease.path("desiredRevision")))
                .map(leased -> state.desiredRevision()
                        .filter(head -> state.snapshot().objects().isAncestor(leased, head))
                        .isPresent())
                .orElse(true);
    }
}
