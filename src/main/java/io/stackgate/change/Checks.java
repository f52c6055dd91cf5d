package io.stackgate.change;

import io.stackgate.diff.ResourceChange;
import io.stackgate.driver.Drivers;
import io.stackgate.problem.ErrorCode;
import io.stackgate.problem.Fault;
import io.stackgate.problem.Problem;
import io.stackgate.problem.Wording;
import io.stackgate.project.Caller;
import io.stackgate.project.Closure;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.PerEnvironment;
import io.stackgate.project.Role;
import io.stackgate.project.Snapshot;
import io.stackgate.resource.Family;
import io.stackgate.resource.GraphRules;
import io.stackgate.resource.ResourceId;
import io.stackgate.tree.Revision;
import java.time.Clock;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Works an operation out, and holds the result to everything that must be true before it may reach the gate. */
@Component
public final class Checks {
    private final Drivers drivers;
    /** Each environment has its own, so that renders which hang hold up no other's. Idle ones keep no thread. */
    private final Map<List<Object>, Executor> workers = PerEnvironment.cache();

    private final Verified verified = new Verified();

    private final Soak soak;
    private final Clock clock;

    Checks(Drivers drivers, Soak soak, Clock clock) {
        this.soak = soak;
        this.clock = clock;
        this.drivers = drivers;
    }

    public Checked run(Snapshot snapshot, Write write) {
        write.caller().requireSomewhere(Role.SUBMITTER, snapshot.project().name(), write.environment());
        if (snapshot.project().settings().worker()) {
            throw new Problem(
                    ErrorCode.CONFLICT,
                    "This instance is a worker, which writes no desired state. Send the request to the main instance.");
        }
        EnvironmentState base = snapshot.environment(write.environment());
        if (write.overrideFreeze() != null) {
            Closure.requireMayOverride(write.caller(), base.project().name(), base.name(), write.overrideFreeze());
        }
        write.operation().checkControls(base.environment());
        requireExpectedHead(base, write.expectedRevision());
        requireSound(base);
        Executor pool = workers.computeIfAbsent(
                List.of(base.project(), base.name()), unused -> Executors.newWorkStealingPool());
        Workbench bench = new Workbench(base, drivers, pool, write.dryRun(), verified, soak);
        Candidate candidate = write.operation().plan(bench);
        List<ResourceChange> resources = ResourceChange.between(base.desired(), candidate.state());
        Set<Optional<String>> partitions = authorize(write.caller(), base, candidate, resources);
        List<Fault> faults = GraphRules.checkChange(base.desired(), candidate.state());
        if (!faults.isEmpty()) {
            throw new Problem(
                    ErrorCode.CONFLICT, "The result would not be a valid desired state. " + faults.get(0), faults);
        }
        Leases.requireFree(base, candidate.state());
        verified.noteSound(base, candidate.state());
        // The time is read last, since a freeze may have begun during a long render.
        Closure closure = write.operation().closure(base, clock.instant());
        return new Checked(write, base, candidate, resources, partitions, bench.reads(), bench.proof(), closure);
    }

    /** Refuses to build on a head that someone else has left broken. */
    public void requireSound(EnvironmentState state) {
        verified.requireSound(state);
    }

    private static void requireExpectedHead(EnvironmentState state, @Nullable String expected) {
        String head = state.desiredRevision().map(Revision::hex).orElse("0".repeat(40));
        if (expected != null && !head.equalsIgnoreCase(expected)) {
            throw new Problem(
                    ErrorCode.HEAD_MOVED,
                    "The head of %s is %s, not the expectedRevision %s. Look at what has changed, then try again."
                            .formatted(state.environment().desiredRef(), head, Wording.quote(expected)));
        }
    }

    /**
     * Every root that the candidate touches counts, also one reached through a template, as it was and as it will be.
     */
    private static Set<Optional<String>> authorize(
            Caller caller, EnvironmentState base, Candidate candidate, List<ResourceChange> resources) {
        Map<Optional<String>, ResourceId> touched = new LinkedHashMap<>();
        resources.stream()
                .filter(change -> change.family() != Family.PROMOTION)
                .map(change -> change.id().root())
                .distinct()
                .forEach(root -> {
                    Stream.of(base.desired(), candidate.state())
                            .filter(state -> state.resource(root).isPresent()
                                    || state.directWait(root).isPresent())
                            .forEach(state -> touched.putIfAbsent(state.partitionOf(root), root));
                });
        if (touched.isEmpty() && !resources.isEmpty()) {
            touched.put(
                    Optional.ofNullable(candidate.partition()), resources.get(0).id());
        }
        touched.forEach((partition, root) -> {
            try {
                caller.require(Role.SUBMITTER, base.project().name(), base.name(), partition);
            } catch (Problem forbidden) {
                throw forbidden.about(root + " would change, and is in "
                        + partition.map(name -> "the partition '" + name + "'").orElse("no partition"));
            }
        });
        return Set.copyOf(touched.keySet());
    }
}
