package io.stackgate.workflow.write.leases;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Format;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Revision;
import io.stackgate.base.tree.Tree;
import io.stackgate.base.tree.TreeEdit;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.state.DesiredState;
import io.stackgate.outside.git.BranchChange;
import io.stackgate.outside.git.CommitMessage;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.roles.Caller;
import io.stackgate.project.settings.ProjectSettings;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** An environment's leases at one moment. A Unit whose effect is running is leased, and may not change meanwhile. */
public final class Leases {
    private static final String FOLDER = ".gitopsctr/effect-leases/units";
    private static final String MARKER = ".gitopsctr/effect-leases/.store";

    private final EnvironmentState state;
    private final String ref;
    private final Tree tree;

    /**
     * Who holds a Unit. Only these fields are read, so that a lease of any gitopsctr version is respected.
     *
     * @param here false if it is that of another environment's Unit, on a branch that the two share
     */
    public record Holder(Address unit, String owner, String token, boolean here) {}

    public Leases(EnvironmentState state) {
        this.state = state;
        this.ref = state.environment().leaseRef().orElseGet(state.environment()::ownLeaseRef);
        this.tree = state.snapshot().objects().tree(state.snapshot().refs(), ref);
    }

    /** The leases that the service takes by itself keep only its instances apart, and refuse no write. */
    public static void requireFree(EnvironmentState base, DesiredState after) {
        Leases leases = new Leases(base);
        // Every view of an open Change asks, and mostly nothing is leased.
        if (base.environment().leaseRef().isEmpty()
                || leases.tree.subtree(FOLDER).isEmpty()) {
            return;
        }
        for (ResourceId id : base.desired().changedIn(after)) {
            Optional<Holder> holder =
                    id.family() == Family.UNIT ? leases.holder(id.address()).filter(Holder::here) : Optional.empty();
            if (holder.isPresent() && !base.desired().unit(id.address()).equals(after.unit(id.address()))) {
                throw new Problem(
                        ErrorCode.LEASED,
                        "%s is being reconciled by %s, and cannot change meanwhile. Try again when that has finished."
                                .formatted(id, Wording.quote(holder.get().owner)));
            }
        }
    }

    public Optional<Holder> holder(Address unit) {
        return tree.file(path(unit)).map(file -> {
            JsonNode lease = state.project().catalog().read(tree, file, ObjectNode.class);
            return new Holder(
                    unit, Nodes.text(lease.path("owner")), Nodes.text(lease.path("token")), isOfThisEnvironment(lease));
        });
    }

    public List<Holder> all() {
        return tree.subtree(FOLDER).leaves().stream()
                .flatMap(file -> Format.stem(file.path()).map(Address::new).flatMap(this::holder).stream())
                .filter(Holder::here)
                .toList();
    }

    /** Takes a lease. Where the Project asks for none, one is needed only if replicas may start on a Unit by themselves. */
    public List<BranchChange> take(Lease lease, Caller caller, Instant time) {
        ProjectSettings settings = state.project().settings();
        if (state.environment().leaseRef().isEmpty()
                && !(settings.mirrored().isPresent()
                        && settings.environment(state.name()).autoConverge())) {
            return List.of();
        }
        TreeEdit edit = tree.edit().put(path(lease.qualifiedName()), Format.JSON.write(Binder.write(lease)));
        return commit(edit, CommitMessage.of("Lease " + lease.qualifiedName() + " in " + state.name()), caller, time);
    }

    /** Releases the lease if it still has this token. */
    public List<BranchChange> release(
            Address unit, String token, Caller caller, Instant time, @Nullable String reason) {
        if (holder(unit).filter(held -> held.token.equals(token)).isEmpty()) {
            return List.of();
        }
        return commit(
                tree.edit().remove(path(unit)),
                CommitMessage.of("Release " + unit + " in " + state.name()).withBody(reason),
                caller,
                time);
    }

    private List<BranchChange> commit(TreeEdit edit, CommitMessage message, Caller caller, Instant time) {
        if (!ref.equals(state.environment().desiredRef())) {
            edit.put(MARKER, "branch\n".getBytes(US_ASCII));
        }
        return List.of(state.snapshot().commit(ref, edit.build(), caller, time, message));
    }

    /** A lease does not say which environment it is of, except by the revision that it names. */
    private boolean isOfThisEnvironment(JsonNode lease) {
        return Revision.parse(Nodes.text(lease.path("desiredRevision")))
                .map(leased -> state.desiredRevision()
                        .filter(head -> state.snapshot().objects().isAncestor(leased, head))
                        .isPresent())
                .orElse(true);
    }

    private static String path(Address unit) {
        return FOLDER + "/" + unit + ".json";
    }
}
