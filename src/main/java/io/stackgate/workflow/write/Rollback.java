package io.stackgate.workflow.write;

import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.desired.Unit;
import io.stackgate.model.projection.Projected;
import io.stackgate.model.projection.RollbackProjection;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.resource.Stored;
import io.stackgate.model.state.DesiredState;
import io.stackgate.outside.git.BranchChange;
import io.stackgate.outside.git.CommitMessage;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.ReceiptHistory;
import io.stackgate.project.WriteBlackout;
import io.stackgate.project.controls.Environment;
import io.stackgate.workflow.write.proof.Trailers;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Goes back to an earlier desired state by a new commit: all of it, or chosen direct Units or Stacks. */
public record Rollback(
        String to, String reason, List<String> units, List<String> stacks, RollbackProjection.@Nullable Added added)
        implements Operation {

    public static final String TYPE = "rollback";

    @Override
    public String type() {
        return TYPE;
    }

    @Override
    public WriteBlackout closure(EnvironmentState state, Instant now) {
        WriteBlackout closure = WriteBlackout.of(state, now);
        return state.environment().policy().rollback().duringFreeze() ? closure.lifted() : closure;
    }

    @Override
    public List<BranchChange> alongside(LandingAttempt landing) {
        return AutoPromotionHolds.after(landing, reason);
    }

    @Override
    public Candidate plan(OperationContext context) {
        if (reason.isBlank()) {
            throw Problem.invalid("A rollback needs a reason, which is recorded. Give one with reason=.");
        }
        boolean whole = units.isEmpty() && stacks.isEmpty();
        if (added != null && !whole) {
            throw Problem.invalid(
                    "added says what becomes of new roots when the whole environment goes back. Leave it out, or leave out stack and unit.");
        }
        EnvironmentState state = context.state();
        Revision target = state.pastDesired("to", to);
        if (state.desiredRevision().equals(Optional.of(target))) {
            throw Problem.invalid("to: " + target + " is the current state of " + state.name()
                    + ". Choose an earlier revision from its history.");
        }
        DesiredState then = state.withDesired(target).desired();
        RollbackProjection restoration = new RollbackProjection(
                context.desired(),
                context.observed(),
                new RollbackProjection.Target(target, then, otherWay(state.environment())),
                context.defaultFormat());
        List<Address> addresses = units.stream().map(Rollback::address).toList();
        stacks.forEach(Rollback::address);
        Projected restored = (whole
                        ? restoration.everything(added)
                        : restoration.units(addresses).stacks(stacks))
                .restore();
        // A Unit that is as it was, or was only marked for deletion since, goes nowhere.
        requireProven(
                restoration.restoredUnits().stream()
                        .filter(unit -> state.desired()
                                .unit(unit.value().address())
                                .filter(live ->
                                        live.value().spec().equals(unit.value().spec()))
                                .isEmpty())
                        .toList(),
                state);
        List<ResourceId> chosen = Stream.concat(
                        stacks.stream().map(ResourceId::stack),
                        addresses.stream().map(Address::id))
                .toList();
        String subject = "Roll " + (chosen.isEmpty() ? "" : Apply.describe(chosen) + " in ") + state.name()
                + " back to " + target.abbreviated();
        return Candidate.of(
                restored, CommitMessage.of(subject).withBody(reason).with(Trailers.ROLLBACK_TO, target), null);
    }

    private static String otherWay(Environment environment) {
        return environment.policy().requirePromotion()
                ? "Promote the earlier documents, with their specificationRevision and allowUnproven=<reason>,"
                : "Apply the earlier documents";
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
                                                + " never got a Receipt for what it was at the target, so that is not known to have worked. Choose a revision at which it was clean, or name only other Stacks and Units with stack= and unit=.")));
        faults.throwIfAny();
    }
}
