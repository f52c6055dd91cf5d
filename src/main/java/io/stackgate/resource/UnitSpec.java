package io.stackgate.resource;

import io.stackgate.document.Digest;
import io.stackgate.tree.Revision;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The spec of a Unit in desired state, with every reference resolved. */
public interface UnitSpec {

    @Nullable
    Source source();

    @Nullable
    ResolvedInputs resolvedInputs();

    /** The digest of the rendered files, for a kind that renders. */
    default Optional<Digest> payloadDigest() {
        return Optional.empty();
    }

    /** Where its payload goes, for a kind that renders Kubernetes objects. */
    default Optional<Destination> destination() {
        return Optional.empty();
    }

    /** False for a Unit that is done once it is rendered, and so never gets a Receipt. */
    default boolean needsReceipt() {
        return true;
    }

    /** Whether its payload may hold Secrets, and so its spec the values that they are made from. */
    default boolean mayHoldSecrets() {
        return false;
    }

    /**
     * A cluster, as far as a spec tells.
     *
     * @param cluster the context; empty for whichever one the environment's external delivery serves
     * @param namespace for objects that name none, or empty if it is the context's
     */
    record Destination(String cluster, String namespace) {}

    /** The exact files that a Unit is made from. */
    record Source(
            String path,
            Revision revision,
            @Nullable Integer driverVersion,
            @Nullable String inputHash,
            @Nullable List<String> inputs) {}
}
