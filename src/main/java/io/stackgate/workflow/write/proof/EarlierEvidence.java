package io.stackgate.workflow.write.proof;

import static java.util.stream.Collectors.toMap;

import io.stackgate.base.tree.Oid;
import io.stackgate.base.tree.TreeEdit;
import io.stackgate.model.desired.Unit;
import io.stackgate.model.observed.AttemptedVersions;
import io.stackgate.model.observed.Evidence;
import io.stackgate.model.observed.UnitOutcomeRecord;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.Stored;
import io.stackgate.model.state.DesiredState;
import io.stackgate.model.state.ObservedState;
import io.stackgate.outside.git.Commit;
import io.stackgate.outside.git.ObjectStore;
import io.stackgate.project.EnvironmentState;
import java.util.Collection;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds what proved a desired state of a promotion's source that has been replaced since. */
public final class EarlierEvidence {
    private EarlierEvidence() {}

    /**
     * The source at the newest observed commit that has a current Receipt for each of the Units, if there is one.
     */
    public static Optional<EnvironmentState> proving(EnvironmentState source, Collection<Address> units) {
        Map<Address, Stored<Unit>> wanted = units.stream()
                .flatMap(unit -> source.desired().unit(unit).stream())
                .filter(unit -> unit.value().spec().needsReceipt())
                .collect(toMap(unit -> unit.value().address(), unit -> unit, (one, same) -> one));
        Set<Address> lacking = new HashSet<>();
        ObservedState later = null;
        Iterator<Commit> commits = source.observedRevision()
                .map(source.snapshot().objects()::history)
                .orElseGet(Stream::empty)
                .iterator();
        while (commits.hasNext()) {
            EnvironmentState then = source.withObserved(commits.next().revision());
            for (Address address : later == null ? wanted.keySet() : later.changedIn(then.observed())) {
                Stored<Unit> unit = wanted.get(address);
                if (unit == null || then.observed().evidence(unit) instanceof Evidence.Current) {
                    lacking.remove(address);
                } else {
                    lacking.add(address);
                }
            }
            if (lacking.isEmpty()) {
                return Optional.of(then);
            }
            later = then.observed();
        }
        return Optional.empty();
    }

    /** The source with the failure or the drift in which each of its replaced Units was left, although a later version has cleared that. */
    public static EnvironmentState withOutcomesAsLeft(EnvironmentState source, DesiredState head) {
        Map<Address, Oid> open = source.desired().changedIn(head).stream()
                .filter(id -> id.family() == Family.UNIT)
                .flatMap(id -> source.desired().unit(id.address()).stream())
                .collect(toMap(unit -> unit.value().address(), Stored::blob));
        ObjectStore objects = source.snapshot().objects();
        TreeEdit outcomes = source.observed().outcomes().edit();
        // What was attempted since does not take back that the earlier version ran.
        open.keySet().forEach(unit -> outcomes.remove(AttemptedVersions.path(unit)));
        Iterator<Commit> commits = source.snapshot()
                .refs()
                .branch(source.environment().outcomesRef())
                .map(objects::history)
                .orElseGet(Stream::empty)
                .iterator();
        while (!open.isEmpty() && commits.hasNext()) {
            Commit commit = commits.next();
            ObservedState before = source.observed()
                    .withOutcomes(commit.firstParent().map(objects::tree).orElseGet(objects::emptyTree));
            ObservedState after = before.withOutcomes(objects.tree(commit.revision()));
            for (Address unit : before.outcomesChangedIn(after)) {
                Predicate<ObservedState> concerns = state -> state.outcome(unit)
                        .filter(outcome -> outcome.unitBlob().equals(open.get(unit)))
                        .isPresent();
                if (concerns.test(before) && !before.outcome(unit).equals(after.outcome(unit))) {
                    boolean byALaterVersion = after.outcome(unit).isPresent()
                            ? !concerns.test(after)
                            : commit.message()
                                    .trailer(Trailers.UNIT_BLOB)
                                    .filter(blob -> !new Oid(blob).equals(open.get(unit)))
                                    .isPresent();
                    if (byALaterVersion) {
                        outcomes.copy(UnitOutcomeRecord.path(unit), before.outcomes());
                    }
                    open.remove(unit);
                }
            }
        }
        return source.withOutcomes(outcomes.build());
    }
}
