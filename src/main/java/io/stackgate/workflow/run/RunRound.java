package io.stackgate.workflow.run;

import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Oid;
import io.stackgate.model.desired.Unit;
import io.stackgate.model.observed.UnitOutcomeRecord;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Stored;
import io.stackgate.model.state.IndexQuery;
import io.stackgate.model.state.UnitStatus;
import io.stackgate.project.EnvironmentState;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * One pass over a Run's Units. Each starts as soon as what it needs is done, beside others that it has nothing to do with,
 * and one that fails holds up only those that need it.
 */
final class RunRound {
    private final ActiveRun run;
    private final UnitWork work;
    private final Map<Address, Oid> tried;
    private final RunRequest.Type type;
    private final Set<Address> queue = new LinkedHashSet<>();
    /** These start only when no delivery is left, since what replaces a Unit has to be there before that goes. */
    private final Set<Address> teardowns = new LinkedHashSet<>();
    /**
     * Those that were queued although they were clean. Any other that is clean by its turn was done by someone else.
     */
    private final Set<Address> forced = new HashSet<>();

    private final Set<Address> running = new HashSet<>();
    private final Set<Address> delivering = new HashSet<>();

    /** Units that wait for one in the queue or running, by the Unit that they wait for. */
    private final Map<Address, Set<Address>> held = new HashMap<>();

    private final Map<Address, Oid> queuedAs = new HashMap<>();

    private Set<Address> scope = Set.of();
    private Set<Address> named = Set.of();
    private boolean worked;

    /** {@code tried} holds the version of each Unit that the Run last worked on, which it does not take up again. */
    RunRound(ActiveRun run, UnitWork work, Map<Address, Oid> tried) {
        this.run = run;
        this.work = work;
        this.tried = tried;
        this.type = run.request().type();
    }

    /** Says whether it has worked on any Unit. */
    boolean perform(EnvironmentState start) {
        scope = run.request().scope(start);
        named = run.request().named(start.desired());
        scope.forEach(unit -> consider(unit, start));
        int parallelism = Math.max(1, run.settings().parallelism());
        ExecutorService threads = Executors.newFixedThreadPool(parallelism);
        CompletionService<Address> finished = new ExecutorCompletionService<>(threads);

        try {
            for (EnvironmentState state = start; ; ) {
                while (!startable().isEmpty() && running.size() < parallelism && !run.isCancelled()) {
                    startOrHold(startable().iterator().next(), state, finished);
                }
                if (running.isEmpty()) {
                    return worked;
                }
                Address done = next(finished);
                state = run.look();
                follow(done, state);
            }
        } finally {
            // Even if the remote has gone, the Run is not over while one of its effects goes on.
            List.copyOf(running).forEach(unused -> next(finished));
            threads.shutdown();
        }
    }

    private Set<Address> startable() {
        return queue.isEmpty() && delivering.isEmpty() ? teardowns : queue;
    }

    /** Queues the Unit if there is something to do, and otherwise notes why not. */
    private void consider(Address address, EnvironmentState state) {
        Optional<Stored<Unit>> unit = state.desired().unit(address);
        if (running.contains(address)
                || unit.filter(stored -> stored.blob().equals(tried.get(address)))
                        .isPresent()) {
            return;
        }
        UnitStatus status = UnitStatus.of(address, state.desired(), state.observed());
        boolean deleting = unit.filter(stored -> stored.value().isDeleting()).isPresent();
        boolean due = switch (status.reconciliation()) {
            case WAIT ->
                deleting
                        && type == RunRequest.Type.CONVERGE
                        && !state.observed().provesTeardown(unit.orElseThrow().value());
            case READY -> true;
            case CLEAN ->
                type == RunRequest.Type.VERIFY
                        || (type == RunRequest.Type.CONVERGE
                                ? status.lastOutcome() != null
                                        && status.lastOutcome().type() != UnitOutcomeRecord.Type.UNVERIFIED
                                : named.contains(address));
            case MATERIALIZED -> false;
        };
        if (due) {
            (deleting ? teardowns : queue).add(address);
            if (status.reconciliation() == UnitStatus.Reconciliation.CLEAN) {
                forced.add(address);
            }
            queuedAs.put(address, unit.orElseThrow().blob());
            run.set(address, UnitResult.Kind.PENDING, "");
        } else if (status.reconciliation() == UnitStatus.Reconciliation.WAIT) {
            run.set(address, UnitResult.Kind.WAITING, status.reason());
        } else if (named.contains(address) || run.outcomeOf(address).isPresent()) {
            run.set(address, UnitResult.Kind.CLEAN, status.reason());
        }
    }

    private void startOrHold(Address address, EnvironmentState state, CompletionService<Address> finished) {
        queue.remove(address);
        teardowns.remove(address);
        Optional<Stored<Unit>> found = state.desired().unit(address);
        if (found.isEmpty()) {
            run.set(address, UnitResult.Kind.DELETED, "Another instance has finished deleting it.");
            return;
        }
        Stored<Unit> unit = found.get();
        if (!unit.blob().equals(queuedAs.get(address))) {
            forced.remove(address);
            consider(address, state);
            return;
        }
        List<Address> blockers = blockers(unit.value(), state);
        if (!blockers.isEmpty()) {
            blockers.forEach(blocker ->
                    held.computeIfAbsent(blocker, unused -> new HashSet<>()).add(address));
            run.set(
                    address,
                    UnitResult.Kind.WAITING,
                    unit.value().isDeleting()
                            ? "It is torn down after " + Wording.list(blockers) + ", which depends on it."
                            : "It needs " + Wording.list(blockers) + ", which is not clean.");
            return;
        }
        worked = true;
        tried.put(address, unit.blob());
        if (!unit.value().isDeleting()) {
            delivering.add(address);
        }
        running.add(address);
        run.set(address, UnitResult.Kind.RUNNING, "");
        boolean force = forced.contains(address);
        Future<Address> unused = finished.submit(() -> work.perform(run, state, unit, force), address);
    }

    /** Plans and verifications change nothing, so they need no order. */
    private List<Address> blockers(Unit unit, EnvironmentState state) {
        if (type == RunRequest.Type.PLAN || type == RunRequest.Type.VERIFY) {
            return List.of();
        }
        if (unit.isDeleting()) {
            return Dependents.of(unit.address(), state);
        }
        return state.desired().dependenciesOf(unit.address()).stream()
                .filter(needed -> state.desired().unit(needed).isPresent())
                .filter(needed -> queue.contains(needed)
                        || running.contains(needed)
                        || run.outcomeOf(needed).equals(Optional.of(UnitResult.Kind.FAILED))
                        || !isSettled(needed, state))
                .toList();
    }

    private static boolean isSettled(Address unit, EnvironmentState state) {
        UnitStatus.Reconciliation status =
                UnitStatus.of(unit, state.desired(), state.observed()).reconciliation();
        return status == UnitStatus.Reconciliation.CLEAN || status == UnitStatus.Reconciliation.MATERIALIZED;
    }

    /** Looks again at what was held for the Unit and, when converging, at what its evidence may have unlocked. */
    private void follow(Address done, EnvironmentState state) {
        Set<Address> affected = new TreeSet<>(requireNonNullElse(held.remove(done), Set.<Address>of()));
        if (type == RunRequest.Type.CONVERGE) {
            state.desired()
                    .select(IndexQuery.consumersOf(done))
                    .forEach(consumer -> affected.addAll(state.desired().membersOf(consumer.root())));
        }
        affected.stream()
                .filter(unit -> scope.contains(unit)
                        && state.desired().membersOf(unit.id().root()).contains(unit))
                .forEach(unit -> consider(unit, state));
    }

    private Address next(CompletionService<Address> finished) {
        try {
            Address done = finished.take().get();
            running.remove(done);
            delivering.remove(done);
            return done;
        } catch (InterruptedException | ExecutionException e) {
            running.clear();
            throw new IllegalStateException(e);
        }
    }
}
