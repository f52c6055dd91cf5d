package io.stackgate.workflow.run;

import static java.util.stream.Collectors.toMap;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.binding.Nodes;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Origin;
import io.stackgate.base.problem.Problem;
import io.stackgate.kinds.effect.EffectContext;
import io.stackgate.kinds.effect.Reconciler;
import io.stackgate.model.desired.Unit;
import io.stackgate.model.desired.UnitKind;
import io.stackgate.model.desired.UnitSpec;
import io.stackgate.model.observed.UnitOutcomeRecord;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Stored;
import io.stackgate.outside.git.BranchChange;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.roles.Caller;
import io.stackgate.project.settings.Settings;
import io.stackgate.workflow.write.leases.Leases;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** Has a driver work on one Unit, and records what came of it. */
@Component
final class UnitWork {
    private static final Logger LOG = LoggerFactory.getLogger(UnitWork.class);

    private final Map<UnitKind, Reconciler<?>> reconcilers;
    private final CodeIsolation isolation;
    private final LeaseKeeper leasing;
    private final RescuedStates rescued;
    private final Receipts receipts;
    private final Teardowns teardowns;
    private final Clock clock;

    UnitWork(
            List<Reconciler<?>> installed,
            CodeIsolation isolation,
            LeaseKeeper leasing,
            RescuedStates rescued,
            Receipts receipts,
            Teardowns teardowns,
            Clock clock) {
        this.rescued = rescued;
        this.isolation = isolation;
        this.reconcilers = installed.stream().collect(toMap(Reconciler::kind, reconciler -> reconciler));
        this.leasing = leasing;
        this.receipts = receipts;
        this.teardowns = teardowns;
        this.clock = clock;
    }

    /** {@code force} delivers the Unit even if its Receipt is current. */
    void perform(ActiveRun run, EnvironmentState state, Stored<Unit> unit, boolean force) {
        Address address = unit.value().address();
        try {
            Reconciler<?> reconciler = reconcilers.get(unit.value().kind());
            if (reconciler == null) {
                throw Problem.invalid(
                        "No driver delivers the kind " + unit.value().kind().name() + ". Report it through a runner.");
            }
            new Attempt<>(run, state, unit, reconciler).perform(force);
        } catch (Problem problem) {
            run.set(address, run.isCancelled() ? UnitResult.Kind.CANCELLED : UnitResult.Kind.FAILED, problem.detail());
        } catch (RuntimeException e) {
            LOG.error("Run {} failed on {}", run.id(), address, e);
            run.set(address, UnitResult.Kind.FAILED, "The service failed. The cause is in its log.");
        }
    }

    private final class Attempt<D extends UnitSpec> {
        private final ActiveRun run;
        private final EnvironmentState state;
        private final Stored<Unit> unit;
        private final Reconciler<D> reconciler;
        private final D spec;
        private final Address address;
        private final String token = LeaseKeeper.newToken();

        @SuppressWarnings("unchecked") // The Unit's kind has chosen both the reconciler and the type of the spec.
        Attempt(ActiveRun run, EnvironmentState state, Stored<Unit> unit, Reconciler<D> reconciler) {
            this.run = run;
            this.state = state;
            this.unit = unit;
            this.reconciler = reconciler;
            this.spec = (D) unit.value().spec();
            this.address = unit.value().address();
        }

        void perform(boolean force) {
            Optional<String> forbidden = whyForbidden();
            if (unit.value().isDeleting() && reconciler.leavesNothingBehind(spec)) {
                tornDown(Nodes.object());
            } else if (forbidden.isPresent()) {
                // Left to itself, an instance does its own share; the rest may be a worker's.
                set(run.request().automatic() ? UnitResult.Kind.WAITING : UnitResult.Kind.FAILED, forbidden.get());
            } else if (run.request().type() == RunRequest.Type.PLAN) {
                set(UnitResult.Kind.PLANNED, effect(state, effect -> reconciler.plan(spec, effect)));
            } else if (run.request().type() == RunRequest.Type.VERIFY) {
                verify();
            } else {
                underLease(force);
            }
        }

        private Optional<String> whyForbidden() {
            String kind = unit.value().kind().name();
            if (!run.settings().drivers().contains(kind)) {
                return Optional.of("This instance may not run " + kind + " in " + state.name() + ". Add it to "
                        + Settings.prefixOf(state.project().name(), state.name())
                        + ".drivers, or leave the Unit to a worker.");
            }
            return reconciler.runsRepositoryCode() ? isolation.objection(state.project(), kind) : Optional.empty();
        }

        private void verify() {
            // A failed delivery explains more than the drift that follows from it, and known drift more than a failed
            // look.
            Optional<UnitOutcomeRecord.Type> known = state.observed()
                    .outcome(address)
                    .filter(last -> last.unitBlob().equals(unit.blob()))
                    .map(UnitOutcomeRecord::type);
            Reconciler.Verification found;
            try {
                found = effect(state, effect -> reconciler.verify(spec, effect));
            } catch (Problem failure) {
                if (!run.isCancelled()
                        && known.orElse(UnitOutcomeRecord.Type.UNVERIFIED) == UnitOutcomeRecord.Type.UNVERIFIED) {
                    note(UnitOutcomeRecord.Type.UNVERIFIED, failure.detail());
                }
                throw failure;
            }
            if (found instanceof Reconciler.Verification.Drift drift) {
                if (!known.equals(Optional.of(UnitOutcomeRecord.Type.FAILED))) {
                    note(UnitOutcomeRecord.Type.DRIFTED, drift.reason());
                }
                set(UnitResult.Kind.DRIFTED, drift.reason());
            } else if (found instanceof Reconciler.Verification.InSync) {
                run.record(now -> new Outcomes(now, address, clock.instant()).inSync());
                set(UnitResult.Kind.IN_SYNC, "");
            } else {
                set(UnitResult.Kind.UNVERIFIABLE, "Its driver cannot look for drift in it.");
            }
        }

        private void underLease(boolean force) {
            LeaseKeeper.Attempt attempt = leasing.take(run, unit, token, force);
            if (attempt instanceof LeaseKeeper.Attempt.Declined declined) {
                set(declined.outcome(), declined.reason());
                return;
            }
            EnvironmentState leased = ((LeaseKeeper.Attempt.Taken) attempt).state();
            try {
                if (unit.value().isDeleting()) {
                    tearDown(leased);
                } else {
                    deliver(leased);
                }
            } catch (Problem failure) {
                if (!run.isCancelled()) {
                    note(UnitOutcomeRecord.Type.FAILED, failure.detail());
                }
                throw failure;
            } finally {
                leasing.giveUp(run, address, token);
            }
        }

        /** The Receipt, the release of the lease and the reprojection that follows go out in one push. */
        private void deliver(EnvironmentState leased) {
            Reconciler.Delivered delivered = effect(leased, effect -> reconciler.reconcile(spec, effect));
            Map<String, ObjectNode> artifacts = delivered.artifacts().entrySet().stream()
                    .collect(toMap(Map.Entry::getKey, artifact -> Binder.write(artifact.getValue())));
            RunnerReport report = new RunnerReport(
                    unit.blob(),
                    Binder.write(delivered.result()),
                    artifacts,
                    Nodes.object().put("name", "stackgate").put("run", run.id()));
            Caller caller = run.request().caller();
            Origin origin = Origin.file("the driver's result");
            Receipts.Recorded recorded =
                    run.write(now -> receipts.plan(now, leased, unit, report, origin, caller, release(now)));
            recorded.warnings().forEach(run::warn);
            if (run.request().takeOver()) {
                run.warn(caller.person().name() + " has taken over the fields of " + address + ".");
            }
            set(UnitResult.Kind.RECONCILED, "");
        }

        private void tearDown(EnvironmentState leased) {
            Reconciler.Teardown teardown = effect(leased, effect -> reconciler.teardown(spec, effect));
            if (teardown instanceof Reconciler.Teardown.Waiting waiting) {
                note(UnitOutcomeRecord.Type.WAITING, waiting.reason());
                set(UnitResult.Kind.WAITING, waiting.reason());
            } else {
                tornDown(((Reconciler.Teardown.Done) teardown).details());
            }
        }

        private void tornDown(ObjectNode details) {
            run.record(now ->
                    teardowns.record(now, unit.value(), details, run.request().caller(), release(now)));
            set(UnitResult.Kind.DELETED, "");
        }

        private List<BranchChange> release(EnvironmentState now) {
            return new Leases(now).release(address, token, run.request().caller(), clock.instant(), null);
        }

        private <T> T effect(EnvironmentState at, Function<EffectContext, T> call) {
            try (RunningEffect effect = new RunningEffect(run, at, unit, token, rescued, clock)) {
                // Programs and pauses keep to the timeout themselves, and say more. This is for all else, such as an
                // upload.
                try {
                    return run.interruptibly(run.settings().timeout().plusSeconds(1), () -> call.apply(effect));
                } catch (Problem failure) {
                    throw effect.rescue()
                            .map(saved -> new Problem(failure.code(), saved + "\n" + failure.detail()))
                            .orElse(failure);
                }
            } catch (UncheckedIOException e) {
                throw new Problem(
                        ErrorCode.STORAGE_FAILED, "Its files could not be written or read: " + e.getMessage());
            }
        }

        /** Failing to keep the outcome must not hide the outcome itself. */
        private void note(UnitOutcomeRecord.Type type, String reason) {
            UnitOutcomeRecord outcome =
                    new UnitOutcomeRecord(unit.blob(), type, run.log().redactLines(reason), clock.instant(), run.id());
            try {
                run.record(now -> new Outcomes(now, address, outcome.time()).put(outcome));
            } catch (Problem refused) {
                run.warn("The outcome of " + address + " could not be kept. " + refused.detail());
            }
        }

        private void set(UnitResult.Kind outcome, String reason) {
            run.set(address, outcome, reason);
        }
    }
}
