package io.stackgate.resource;

import io.stackgate.binding.Nodes;
import tools.jackson.databind.node.ObjectNode;

/** The API groups of gitopsctr's documents. */
public final class Api {
    public static final String CORE = "gitopsctr.io/v1";
    public static final String UNIT = "unit.gitopsctr.io/v1";
    public static final String ARTIFACT = "artifact.gitopsctr.io/v1";
    public static final String STACKGATE = "stackgate.io/v1";

    private static final String SCHEMAS = "https://niklasrosenstein.github.io/gitopsctr/schemas/apis/";

    private Api() {}

    /** Adds the editor hint that a stored document carries. It is never fetched, but digests cover it. */
    static ObjectNode withSchema(String schema, ObjectNode document) {
        return Nodes.object().put("$schema", SCHEMAS + schema + ".schema.json").setAll(document);
    }
}
