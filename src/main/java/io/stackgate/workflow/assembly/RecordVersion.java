package io.stackgate.workflow.assembly;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.problem.Origin;
import tools.jackson.databind.JsonNode;

/** The version of what Stackgate adds to ConfigHub's records. Those of other tools have none. */
final class RecordVersion {
    static final String FIELD = "recordVersion";
    static final int CURRENT = 1;

    private RecordVersion() {}

    /** Refuses a record if the mapping at the pointer names a later version. */
    static void requireKnown(JsonNode record, String pointer, Origin origin) {
        int version = record.at(pointer).path(FIELD).asInt(CURRENT);
        if (version > CURRENT) {
            throw origin.refuse(
                    Nodes.pointer(pointer, FIELD),
                    "It has the " + FIELD + " " + version + ", which needs a later release of Stackgate.");
        }
    }
}
