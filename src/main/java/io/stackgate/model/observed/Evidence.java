package io.stackgate.model.observed;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.stackgate.base.document.Digest;
import io.stackgate.model.resource.Stored;
import java.util.Map;
import tools.jackson.databind.node.ObjectNode;

/** What the observed branch proves about one Unit. */
public sealed interface Evidence {

    /** There is no Receipt. */
    record Missing() implements Evidence {}

    /** The Receipt is for another version of the Unit. */
    record Stale(Stored<Receipt> receipt) implements Evidence {}

    /** The Receipt or one of its artifacts does not check out, so none of it may be used. */
    record Tampered(String reason) implements Evidence {}

    /** The Receipt is for this very document, and every binding holds. The result has its kind's defaults filled in. */
    record Current(Stored<Receipt> receipt, ObjectNode result, Map<String, Artifact> artifacts) implements Evidence {
        public Map<String, Digest> digests() {
            return artifacts.keySet().stream().collect(toMap(name -> name, this::digestOf));
        }

        public Digest digestOf(String artifact) {
            return requireNonNull(receipt.value().descriptors().get(artifact)).digest();
        }
    }
}
