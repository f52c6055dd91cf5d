package io.stackgate.workflow.write;

import static java.util.Objects.requireNonNull;

import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.app.CarriedRelease;
import io.stackgate.model.app.CheckState;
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
import io.stackgate.workflow.write.releases.DeclaredChecks;
import io.stackgate.workflow.write.releases.ReleaseLog;
import io.stackgate.workflow.write.releases.RunningApp;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Goes back to an earlier desired state by a new commit: all of it, or chosen direct Units or Stacks.
 *
 * @param ofApps in place of all else: for each App the desired commit whose Stack comes back
 */
public record Rollback(
        String to,
        String reason,
        List<String> units,
        List<String> stacks,
        RollbackProjection.@Nullable Added added,
        Map<String, Revision> ofApps)
        implements Operation {
    public static final String TYPE = "rollback";

    public Rollback(
            String to,
            String reason,
            List<String> units,
            List<String> stacks,
            RollbackProjection.@Nullable Added added) {
        this(to, reason, units, stacks, added, Map.of());
    }

    public static Rollback ofApps(Map<String, Revision> targets, String reason) {
        return new Rollback("", reason, List.of(), List.of(), null, new TreeMap<>(targets));
    }

    @Override
    public Set<String> apps() {
        return ofApps.keySet();
    }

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
        return ofApps.isEmpty() ? restore(context) : restoreApps(context);
    }

    private Candidate restoreApps(OperationContext context) {
        OperationContext step = context;
        List<String> warnings = new ArrayList<>();
        List<CarriedRelease> carried = new ArrayList<>();
        for (Map.Entry<String, Revision> app : new TreeMap<>(ofApps).entrySet()) {
            Candidate one =
                    new Rollback(app.getValue().hex(), reason, List.of(), List.of(app.getKey()), null).restore(step);
            warnings.addAll(one.warnings());
            step = step.after(one.state());
            RunningApp.in(step.state(), app.getKey())
                    .ifPresent(restored -> DeclaredChecks.in(context.state()).resultsOf(restored.release()).stream()
                            .filter(result -> result.state() == CheckState.FAILED)
                            .forEach(failed ->
                                    warnings.add("This restores " + restored.release() + ". " + failed.sentence())));
            RunningApp.in(step.state(), app.getKey())
                    .flatMap(restored -> ReleaseLog.of(context.snapshot()).find(restored.release()))
                    .ifPresent(release -> carried.add(CarriedRelease.of(
                            release,
                            RunningApp.in(context.state(), release.app())
                                    .map(running -> running.release().number()),
                            List.of())));
        }
        CommitMessage message = CommitMessage.of("Roll " + context.state().name() + " back to " + Wording.list(carried))
                .withBody(reason)
                .with(Trailers.ROLLBACK_TO, requireNonNull(ofApps.get(Collections.min(ofApps.keySet()))));
        return Candidate.of(new Projected(step.state().desired(), warnings), message, null)
                .carrying(carried);
    }

    private Candidate restore(OperationContext context) {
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
