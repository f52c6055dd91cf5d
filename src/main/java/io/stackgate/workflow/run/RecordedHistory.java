package io.stackgate.workflow.run;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Origin;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.tree.Oid;
import io.stackgate.base.tree.Revision;
import io.stackgate.kinds.effect.UnitHistory;
import io.stackgate.model.desired.Unit;
import io.stackgate.model.desired.UnitSpec;
import io.stackgate.model.observed.Receipt;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Stored;
import io.stackgate.model.state.DesiredState;
import io.stackgate.outside.git.BranchChange;
import io.stackgate.outside.git.ObjectStore;
import io.stackgate.project.EnvironmentState;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** Reads and adds to a Unit's history. The state is the one that its effect has started from. */
record RecordedHistory(ActiveRun run, EnvironmentState state, Stored<Unit> unit, Clock clock) implements UnitHistory {

    @Override
    public boolean isExactRevision(Revision revision) {
        EnvironmentState now = run.project().latest().environment(state.name());
        ObjectStore objects = now.snapshot().objects();
        if (now.desiredRevision()
                .filter(head -> objects.isAncestor(revision, head))
                .isEmpty()) {
            return false;
        }
        DesiredState then = now.withDesired(revision).desired();
        return then.tree().file(unit.path()).equals(Optional.of(unit.file())) && hasSamePayload(then);
    }

    @Override
    public boolean hasSamePayload(Revision revision) {
        EnvironmentState now = run.project().recent().environment(state.name());
        return now.snapshot().objects().has(revision)
                && hasSamePayload(now.withDesired(revision).desired());
    }

    private boolean hasSamePayload(DesiredState other) {
        return other.payload(address())
                .id()
                .equals(state.desired().payload(address()).id());
    }

    @Override
    public <R> Optional<R> previousResult(Class<R> type) {
        return ifReadable(() -> state.observed()
                .receipt(address())
                .filter(receipt -> receipt.value().spec().subject().equals(Receipt.Subject.of(unit.value())))
                .map(receipt -> Binder.read(receipt.value().status().result(), type, Origin.file(receipt.path()))));
    }

    @Override
    public <S extends UnitSpec> Optional<S> previousSpec(Class<S> type) {
        return ifReadable(() -> state.observed()
                .receipt(address())
                .map(receipt -> receipt.value().spec().desired())
                .flatMap(then -> Optional.ofNullable(then.revision())
                        .flatMap(Revision::parse)
                        .flatMap(revision -> spec(revision, then.unitBlob(), type))));
    }

    @Override
    public <S extends UnitSpec> List<S> attemptedSpecs(Class<S> type) {
        return state.observed().attempts(address()).versions().stream()
                .flatMap(version -> ifReadable(() -> spec(version.revision(), version.unitBlob(), type)).stream())
                .toList();
    }

    @Override
    public void once(String step, Runnable work) {
        if (!state.observed().attempts(address()).haveDone(step, unit.blob())) {
            work.run();
            record(now -> outcomes(now).finished(step));
        }
    }

    @Override
    public void beginRemoval() {
        record(now -> {
            if (!now.desired().unit(address()).map(Stored::blob).equals(Optional.of(unit.blob()))) {
                throw new Problem(ErrorCode.CONFLICT, "Its deletion has been taken back, so nothing was removed.");
            }
            return outcomes(now).attempt(unit, run.request());
        });
    }

    private void record(Function<EnvironmentState, List<BranchChange>> changes) {
        run.uninterrupted(() -> run.record(changes));
    }

    private Outcomes outcomes(EnvironmentState now) {
        return new Outcomes(now, address(), clock.instant());
    }

    private <S extends UnitSpec> Optional<S> spec(Revision revision, Oid blob, Class<S> type) {
        if (!state.snapshot().objects().has(revision)) {
            return Optional.empty();
        }
        return state.withDesired(revision)
                .desired()
                .unit(address())
                .filter(version -> version.blob().equals(blob))
                .map(version -> version.value().spec())
                .filter(type::isInstance)
                .map(type::cast);
    }

    private Address address() {
        return unit.value().address();
    }

    private static <T> Optional<T> ifReadable(Supplier<Optional<T>> reading) {
        return new Faults().attempt(reading).flatMap(found -> found);
    }
}
