package io.stackgate.model.state;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonValue;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Oid;
import io.stackgate.model.desired.Stack;
import io.stackgate.model.desired.Unit;
import io.stackgate.model.desired.WaitingDirectUnit;
import io.stackgate.model.observed.AttemptedVersions;
import io.stackgate.model.observed.Evidence;
import io.stackgate.model.observed.UnitOutcomeRecord;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Reference;
import io.stackgate.model.resource.Stored;
import io.stackgate.model.source.UnitTemplate;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where a Unit stands. It is derived whenever it is read, and never stored.
 *
 * @param unitBlob what a runner names in its Receipt; null for a Unit that has no document yet
 * @param waitsFor the Units that have to get further first
 * @param lastOutcome the failure or drift that this version of the Unit last met with, which the reason also tells
 */
public record UnitStatus(
        Address address,
        @Nullable String kind,
        @Nullable String partition,
        @Nullable Oid unitBlob,
        Observation observation,
        Reconciliation reconciliation,
        String reason,
        List<Address> waitsFor,
        @Nullable UnitOutcomeRecord lastOutcome) {

    private static final String ONLY_ACCEPTED = "accepted by the API server";

    /** What the observed branch says of the Unit. */
    public enum Observation {
        CURRENT,
        STALE,
        MISSING,
        /** There is a Receipt, but it or an artifact does not check out. */
        TAMPERED,
        NOT_APPLICABLE;

        @JsonValue
        @Override
        public String toString() {
            return this == NOT_APPLICABLE ? "N/A" : name();
        }
    }

    /** What is left to do, from most to least. */
    public enum Reconciliation {
        WAIT,
        READY,
        MATERIALIZED,
        CLEAN
    }

    private record Verdict(Reconciliation state, String reason, List<Address> waitsFor) {
        Verdict(Reconciliation state, String reason) {
            this(state, reason, List.of());
        }
    }

    public static UnitStatus of(Address address, DesiredState desired, ObservedState observed) {
        Optional<Stored<Unit>> unit = desired.unit(address);
        Optional<Stack> stack = address.stack().flatMap(desired::stack).map(Stored::value);
        Optional<UnitTemplate> planned = stack.map(owner -> owner.plannedUnits().get(address.localName()));
        Optional<Evidence> evidence =
                unit.filter(stored -> stored.value().spec().needsReceipt()).map(observed::evidence);
        AttemptedVersions attempts = observed.attempts(address);
        boolean outdated =
                evidence.orElse(null) instanceof Evidence.Current current && attempts.outdate(current.receipt());
        Verdict verdict;
        if (unit.filter(stored -> stored.value().isDeleting()).isPresent()) {
            verdict = new Verdict(Reconciliation.WAIT, "It is being deleted. A converge tears it down.");
        } else if (unit.isEmpty() && stack.filter(Stack::isHeld).isPresent()) {
            verdict = new Verdict(
                    Reconciliation.WAIT,
                    "Its Stack was rolled back to before it existed. It comes when the Stack is applied or promoted again.");
        } else if (stack.isPresent()
                && planned.isPresent()
                && (unit.isEmpty() || desired.blocks().containsKey(address))) {
            verdict = waiting(stack.get(), planned.get(), desired.blocks().containsKey(address), desired, observed);
        } else if (unit.isEmpty() || desired.blocks().containsKey(address)) {
            verdict = new Verdict(
                    Reconciliation.WAIT,
                    "It waits for a reference ("
                            + desired.directWait(address.id())
                                    .map(WaitingDirectUnit::reason)
                                    .orElse("unknown")
                            + "). A direct Unit is not stored while it waits, so apply it again once that is there.");
        } else if (outdated) {
            verdict = new Verdict(
                    Reconciliation.READY,
                    "Another version was attempted since its Receipt, so it has to be delivered again.");
        } else {
            verdict = evidence.map(found -> judge(found, unit.orElseThrow().value()))
                    .orElse(new Verdict(Reconciliation.MATERIALIZED, "It is rendered, for something else to deliver."));
        }
        Optional<UnitOutcomeRecord> outcome =
                observed.outcome(address).filter(last -> unit.map(Stored::blob).equals(Optional.of(last.unitBlob())));
        return new UnitStatus(
                address,
                unit.map(stored -> stored.value().kind().name())
                        .or(() -> planned.map(UnitTemplate::kind))
                        .orElse(null),
                desired.partitionOf(address.id()).orElse(null),
                unit.map(Stored::blob).orElse(null),
                outdated
                        ? Observation.STALE
                        : evidence.map(UnitStatus::observation).orElse(Observation.NOT_APPLICABLE),
                verdict.state,
                verdict.reason
                        + (attempts.halt() == null ? "" : " It is halted until an admin calls POST recover-state.")
                        + outcome.map(last -> " " + last.sentence()).orElse(""),
                verdict.waitsFor,
                outcome.orElse(null));
    }

    /** Whether it has a current Receipt or, where that suffices, is only rendered, and has neither failed nor drifted since. */
    public boolean isProven(boolean renderedSuffices) {
        return !hasFailed()
                && (reconciliation == Reconciliation.CLEAN
                        || (renderedSuffices && reconciliation == Reconciliation.MATERIALIZED));
    }

    /** Whether it is clean on no more than the API server's word. */
    @JsonIgnore
    public boolean isOnlyAccepted() {
        return reconciliation == Reconciliation.CLEAN && reason.contains(ONLY_ACCEPTED);
    }

    /** Whether its last delivery has failed, or it has drifted. */
    public boolean hasFailed() {
        return lastOutcome != null && lastOutcome.disproves();
    }

    public String whyUnproven(String environment) {
        return reconciliation == Reconciliation.MATERIALIZED
                ? "It is only rendered, and never gets a Receipt. To accept that, set promotionPolicy.minimumEvidence to materialized in the Environment "
                        + environment + "."
                : reason;
    }

    private static Observation observation(Evidence evidence) {
        if (evidence instanceof Evidence.Current) {
            return Observation.CURRENT;
        }
        return evidence instanceof Evidence.Stale
                ? Observation.STALE
                : evidence instanceof Evidence.Missing ? Observation.MISSING : Observation.TAMPERED;
    }

    private static Verdict judge(Evidence evidence, Unit unit) {
        if (evidence instanceof Evidence.Tampered tampered) {
            return new Verdict(
                    Reconciliation.READY,
                    "Its evidence is invalid or was tampered with, and is not used. " + tampered.reason());
        }
        if (evidence instanceof Evidence.Current) {
            return new Verdict(
                    Reconciliation.CLEAN,
                    unit.spec().isOnlyAccepted()
                            ? "Its Receipt is current. It was " + ONLY_ACCEPTED + "; nothing waited for it to run."
                            : "Its Receipt is current.");
        }
        return new Verdict(
                Reconciliation.READY,
                evidence instanceof Evidence.Stale
                        ? "It has changed since its last Receipt."
                        : "It has no Receipt yet.");
    }

    private static Verdict waiting(
            Stack stack, UnitTemplate planned, boolean blocked, DesiredState desired, ObservedState observed) {
        if (!blocked) {
            List<Address> inactive = planned.dependsOn().stream()
                    .filter(name -> !stack.activeUnits().containsKey(name))
                    .map(stack::address)
                    .toList();
            return new Verdict(
                    Reconciliation.WAIT,
                    "It depends on " + Wording.list(inactive) + ", which is not active yet.",
                    inactive);
        }
        List<Address> unproven = stack.producersOf(planned).stream()
                .filter(producer -> desired.blocks().containsKey(producer)
                        || desired.unit(producer)
                                .filter(unit -> !unit.value().isDeleting()
                                        && observed.evidence(unit) instanceof Evidence.Current)
                                .isEmpty())
                .toList();
        if (!unproven.isEmpty()) {
            List<Address> absent = unproven.stream()
                    .filter(producer -> desired.unit(producer).isEmpty()
                            && !desired.blocks().containsKey(producer))
                    .toList();
            return new Verdict(
                    Reconciliation.WAIT,
                    "It waits for a current Receipt of " + Wording.list(unproven) + "."
                            + (absent.isEmpty() ? "" : " This environment has no Unit " + Wording.list(absent) + "."),
                    unproven);
        }
        boolean needsPromotion =
                desired.context(stack.contextDigest()).promotion().isEmpty()
                        && Reference.in(planned.spec())
                                .anyMatch(reference -> reference instanceof Reference.FromPromotion
                                        || stack.importFor(reference).isPresent());
        return new Verdict(
                Reconciliation.WAIT,
                needsPromotion
                        ? "It reads from a promotion, and its Stack has not been promoted yet."
                        : "What it reads has a Receipt now, and it waits for a reprojection to land. If none is under review, POST reproject tells what stops it.");
    }
}
