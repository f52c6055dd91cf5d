package io.stackgate.change;

import io.stackgate.binding.Tag;
import io.stackgate.git.BranchChange;
import io.stackgate.git.Message;
import io.stackgate.problem.Fault;
import io.stackgate.problem.Faults;
import io.stackgate.problem.Problem;
import io.stackgate.problem.Wording;
import io.stackgate.project.Closure;
import io.stackgate.project.ControlLog;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Intervention;
import io.stackgate.project.ReceiptHistory;
import io.stackgate.projection.Projected;
import io.stackgate.projection.Restoration;
import io.stackgate.resource.Address;
import io.stackgate.resource.DesiredState;
import io.stackgate.resource.ResourceId;
import io.stackgate.resource.Stored;
import io.stackgate.resource.Unit;
import io.stackgate.tree.Revision;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Goes back to an earlier desired state by a new commit: all of it, or chosen direct Units or Stacks. */
@Tag(field = "type", value = Rollback.TYPE)
public record Rollback(String to, String reason, List<String> units, List<String> stacks) implements Operation {

    public static final String TYPE = "rollback";

    @Override
    public Closure closure(EnvironmentState state, Instant now) {
        Closure closure = Closure.of(state, now);
        return state.environment().policy().rollback().duringFreeze() ? closure.lifted() : closure;
    }

    @Override
    public List<BranchChange> alongside(LandingAttempt landing) {
        return ControlLog.holdAfter(new Intervention(landing.requester(), reason, landing.time()), landing.base());
    }

    @Override
    public Candidate plan(Workbench bench) {
        if (reason.isBlank()) {
            throw Problem.invalid("A rollback needs a reason, which is recorded. Give one with reason=.");
        }
        EnvironmentState state = bench.state();
        Revision target = state.pastDesired("to", to);
        if (state.desiredRevision().equals(Optional.of(target))) {
            throw Problem.invalid("to: " + target + " is the current state of " + state.name()
                    + ". Choose an earlier revision from its history.");
        }
        DesiredState then = state.withDesired(target).desired();
        Restoration restoration = new Restoration(bench.desired(), then, bench.defaultFormat());
        List<Address> addresses = units.stream().map(Rollback::address).toList();
        stacks.forEach(Rollback::address);
        Projected restored = (units.isEmpty() && stacks.isEmpty()
                        ? restoration.everything()
                        : restoration.units(addresses).stacks(stacks))
                .restore();
        requireProven(restoration.restoredUnits(), state);
        List<ResourceId> chosen = Stream.concat(
                        stacks.stream().map(ResourceId::stack),
                        addresses.stream().map(Address::id))
                .toList();
        String subject = "Roll " + (chosen.isEmpty() ? "" : Apply.describe(chosen) + " in ") + state.name()
                + " back to " + target.abbreviated();
        return Candidate.of(restored, Message.of(subject).withBody(reason).with(Trailers.ROLLBACK_TO, target), null);
    }

    private static Address address(String name) {
        return Address.parse(name)
                .orElseThrow(() ->
                        Problem.invalid(Wording.quote(name) + " cannot be the name of a Unit or a Stack. Check it."));
    }

    private static void requireProven(List<Stored<Unit>> restored, EnvironmentState state) {
        List<Stored<Unit>> needed = restored.stream()
                .filter(unit -> unit.value().spec().needsReceipt())
                .toList();
        Set<Address> proven = ReceiptHistory.find(state, needed).keySet();
        Faults faults = new Faults();
        needed.stream()
                .map(unit -> unit.value().address())
                .filter(unit -> !proven.contains(unit))
                .forEach(
                        unit -> faults.add(
                                Fault.of(
                                        unit.id()
                                                + " never got a Receipt for what it was at the target, so that is not known to have worked. Choose a revision at which it was clean.")));
        faults.throwIfAny();
    }
}
