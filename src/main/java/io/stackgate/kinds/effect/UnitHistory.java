package io.stackgate.kinds.effect;

import io.stackgate.base.tree.Revision;
import io.stackgate.model.desired.UnitSpec;
import java.util.List;
import java.util.Optional;

/** What Git records of a Unit's versions and of their deliveries, as one effect sees it. */
public interface UnitHistory {

    /** Whether a commit is on the live desired branch, and holds this Unit's document and payload unchanged. */
    boolean isExactRevision(Revision revision);

    /** Whether a commit holds this Unit's payload, whatever its document says there. */
    boolean hasSamePayload(Revision revision);

    /** The result in the Unit's last Receipt, whichever version of the Unit that was for. */
    <R> Optional<R> previousResult(Class<R> type);

    /** The spec of the version that the last Receipt was for, if the repository still holds it. */
    <S extends UnitSpec> Optional<S> previousSpec(Class<S> type);

    /** The specs of the versions that were attempted since the last Receipt, before this effect. What they made may still be there. */
    <S extends UnitSpec> List<S> attemptedSpecs(Class<S> type);

    /** Does a step, unless an earlier try of this version has finished it. */
    void once(String step, Runnable work);

    /** A teardown calls this before it removes anything. From then on its deletion cannot be taken back. */
    void beginRemoval();
}
