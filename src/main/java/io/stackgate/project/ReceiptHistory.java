package io.stackgate.project;

import static java.util.stream.Collectors.toMap;

import io.stackgate.base.tree.Revision;
import io.stackgate.model.desired.Unit;
import io.stackgate.model.observed.Evidence;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Stored;
import io.stackgate.model.state.ObservedState;
import io.stackgate.outside.git.Commit;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Finds Receipts that were current once, by walking back through the observed branch. */
public final class ReceiptHistory {
    private ReceiptHistory() {}

    /** The evidence for one version of a Unit, and the observed commit that holds it. */
    public record Found(Revision observedRevision, Evidence.Current evidence) {}

    /** The newest valid evidence for each of these exact Unit documents, for those that ever had any. */
    public static Map<Address, Found> find(EnvironmentState state, Collection<Stored<Unit>> units) {
        return find(state, units, Long.MAX_VALUE);
    }

    /** The same among only so many of the latest observed commits. */
    public static Map<Address, Found> find(EnvironmentState state, Collection<Stored<Unit>> units, long depth) {
        Map<Address, Stored<Unit>> open = units.stream()
                .collect(toMap(unit -> unit.value().address(), unit -> unit, (one, same) -> one, HashMap::new));
        Map<Address, Found> found = new HashMap<>();
        Iterator<Commit> commits = state.observedRevision()
                .map(state.snapshot().objects()::history)
                .orElseGet(Stream::empty)
                .limit(depth)
                .iterator();
        ObservedState later = null;
        while (!open.isEmpty() && commits.hasNext()) {
            Revision revision = commits.next().revision();
            ObservedState observed = state.withObserved(revision).observed();
            for (Address address : later == null ? List.copyOf(open.keySet()) : later.changedIn(observed)) {
                Stored<Unit> unit = open.get(address);
                if (unit != null && observed.evidence(unit) instanceof Evidence.Current current) {
                    found.put(address, new Found(revision, current));
                    open.remove(address);
                }
            }
            later = observed;
        }
        return found;
    }
}
