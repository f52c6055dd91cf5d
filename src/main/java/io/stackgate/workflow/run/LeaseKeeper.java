package io.stackgate.workflow.run;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.stackgate.base.document.Digest;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.model.desired.Unit;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Stored;
import io.stackgate.outside.git.BranchChange;
import io.stackgate.outside.git.TransactionPlan;
import io.stackgate.outside.process.TaggedProcesses;
import io.stackgate.outside.process.Workspace;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Project;
import io.stackgate.project.roles.Caller;
import io.stackgate.project.roles.Role;
import io.stackgate.project.roles.Scope;
import io.stackgate.project.settings.DataDirectory;
import io.stackgate.workflow.write.leases.Lease;
import io.stackgate.workflow.write.leases.Leases;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Takes and frees leases in this instance's name. */
@Component
public final class LeaseKeeper {
    private static final Logger LOG = LoggerFactory.getLogger(LeaseKeeper.class);
    private static final String INSTANCE_FILE = "instance-id";

    private final RescuedStates rescued;
    private final String owner;
    private final Clock clock;
    private final Set<String> inUse = ConcurrentHashMap.newKeySet();

    /** What came of asking for a lease. */
    sealed interface Attempt {
        /** The state is the one that the lease was taken on. */
        record Taken(EnvironmentState state) implements Attempt {}

        record Declined(UnitResult.Kind outcome, String reason) implements Attempt {}
    }

    LeaseKeeper(DataDirectory data, RescuedStates rescued, Clock clock) throws IOException {
        this.rescued = rescued;
        this.clock = clock;
        if (!Files.exists(data.resolve(INSTANCE_FILE))) {
            data.writeSecret(INSTANCE_FILE, UUID.randomUUID().toString().getBytes(US_ASCII));
        }
        owner = "stackgate-" + Files.readString(data.resolve(INSTANCE_FILE)).strip();
    }

    /** This instance's name, which a restart keeps. */
    public String owner() {
        return owner;
    }

    /** The token also marks the effect's processes. */
    static String newToken() {
        return "lease-" + Digest.of(UUID.randomUUID().toString()).hex();
    }

    /**
     * Whether the work is still needed is judged in the same transaction, since another instance may have just done it.
     */
    Attempt take(ActiveRun run, Stored<Unit> unit, String token, boolean force) {
        Address address = unit.value().address();
        rescued.collect(run.project(), run.environment(), address);
        inUse.add(token);
        Attempt attempt = null;
        try {
            attempt = run.write(state -> {
                Optional<Attempt> declined = new Leases(state)
                        .holder(address)
                        .<Attempt>map(holder -> new Attempt.Declined(UnitResult.Kind.WAITING, whyLeased(holder)))
                        .or(() -> whyNeedless(state, unit, force));
                return declined.map(TransactionPlan::only)
                        .orElseGet(
                                () -> new TransactionPlan<>(new Attempt.Taken(state), begin(run, state, unit, token)));
            });
            return attempt;
        } finally {
            if (!(attempt instanceof Attempt.Taken)) {
                inUse.remove(token);
            }
        }
    }

    /** A teardown may find that it has to wait, so it records its attempt itself. */
    private List<BranchChange> begin(ActiveRun run, EnvironmentState state, Stored<Unit> unit, String token) {
        Lease lease = Lease.of(unit, state.desiredRevision().orElseThrow(), token, owner);
        List<BranchChange> changes =
                new ArrayList<>(new Leases(state).take(lease, run.request().caller(), clock.instant()));
        if (!unit.value().isDeleting()) {
            changes.addAll(new Outcomes(state, unit.value().address(), clock.instant()).attempt(unit, run.request()));
        }
        return changes;
    }

    /** Releases the lease unless it has gone with a Receipt. If that fails, it counts as abandoned and is freed later.
     */
    void giveUp(ActiveRun run, Address unit, String token) {
        try {
            if (new Leases(run.project().recent().environment(run.environment()))
                    .holder(unit)
                    .isPresent()) {
                release(
                        run.project(),
                        run.environment(),
                        unit,
                        token,
                        run.request().caller(),
                        null);
            }
        } catch (Problem problem) {
            run.warn("The lease on " + unit + " could not be released yet. " + problem.detail());
        } finally {
            inUse.remove(token);
        }
    }

    /** Frees the leases that this instance held when it crashed, each once none of its processes is left. */
    public void freeAbandoned(Project project, String environment) {
        for (Leases.Holder holder : new Leases(project.recent().environment(environment)).all()) {
            if (holder.owner().equals(owner)
                    && !inUse.contains(holder.token())
                    && new TaggedProcesses(holder.token()).areGone()) {
                rescued.collect(project, environment, holder.unit());
                String reason = "Its effect was cut off, and none of its processes is left.";
                release(project, environment, holder.unit(), holder.token(), Caller.SERVICE, reason);
                LOG.info("Freed the abandoned lease on {} in {}/{}", holder.unit(), project.name(), environment);
                removeFiles(holder);
            }
        }
    }

    /** Frees anybody's lease. The token makes sure that it is the one whose effect the admin knows to have stopped. */
    public void recover(Project project, String environment, Address unit, String token, String reason, Caller caller) {
        caller.requireSomewhere(Role.ADMIN, Scope.of(project.name(), environment));
        EnvironmentState state = project.latest().environment(environment);
        caller.require(Role.ADMIN, state.scopeOf(unit.id()));
        Leases.Holder holder = new Leases(state)
                .holder(unit)
                .filter(Leases.Holder::here)
                .orElseThrow(() -> Problem.notFound(unit.id() + " is not leased in " + environment + "."));
        if (!holder.token().equals(token)) {
            throw new Problem(
                    ErrorCode.LEASED,
                    "The lease on " + unit
                            + " has another token, so it is another effect's. Look at the leases again.");
        }
        if (inUse.contains(token)) {
            throw new Problem(
                    ErrorCode.LEASED, "A Run of this instance is still working on " + unit + ". Cancel that instead.");
        }
        List<Long> alive = new TaggedProcesses(token)
                .find().stream().map(ProcessHandle::pid).toList();
        if (!alive.isEmpty()) {
            throw new Problem(
                    ErrorCode.LEASED,
                    "The effect on %s still runs on this machine, as process %s. Let it finish, or end it; the lease is then freed."
                            .formatted(unit, Wording.list(alive)));
        }
        release(project, environment, unit, token, caller, reason);
    }

    /** Names an effect's folder. It is short, since programs put sockets there, whose paths are limited. */
    static String labelOf(String token) {
        return Digest.of(token).hex().substring(0, 10) + "-";
    }

    private static void removeFiles(Leases.Holder abandoned) {
        try {
            Workspace.removeAll(labelOf(abandoned.token()));
        } catch (UncheckedIOException e) {
            LOG.warn("The temporary files of {} could not be removed: {}", abandoned.unit(), e.getMessage());
        }
    }

    private String whyLeased(Leases.Holder holder) {
        if (!holder.here()) {
            return "A Unit of the same address is leased in another environment. Try again, or give each its own lease branch with {environment} in the Project's effectLease.";
        }
        return holder.owner().equals(owner)
                ? "An earlier effect of this instance may still be running. Its lease is freed once its processes have ended."
                : "It is leased by %s. If its effect has stopped, an admin can recover the lease with the token %s."
                        .formatted(Wording.quote(holder.owner()), holder.token());
    }

    private void release(
            Project project, String environment, Address unit, String token, Caller caller, @Nullable String reason) {
        project.write(
                environment,
                snapshot -> TransactionPlan.of(new Leases(snapshot.environment(environment))
                        .release(unit, token, caller, clock.instant(), reason)));
    }

    private static Optional<Attempt> whyNeedless(EnvironmentState state, Stored<Unit> unit, boolean force) {
        if (!state.desired().unit(unit.value().address()).map(Stored::blob).equals(Optional.of(unit.blob()))) {
            return Optional.of(new Attempt.Declined(UnitResult.Kind.WAITING, "It changed just before its turn."));
        }
        String halt = state.observed().attempts(unit.value().address()).halt();
        if (halt != null) {
            return Optional.of(new Attempt.Declined(
                    UnitResult.Kind.FAILED,
                    halt + " Then an admin calls POST recover-state with the unit and a reason."));
        }
        boolean done = unit.value().isDeleting()
                ? state.observed().provesTeardown(unit.value())
                : !force && state.observed().isDelivered(unit);
        return done
                ? Optional.of(new Attempt.Declined(UnitResult.Kind.CLEAN, "Another instance has just done it."))
                : Optional.empty();
    }
}
