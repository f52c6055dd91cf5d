package io.stackgate.model.resource;

import io.stackgate.base.binding.Matches;
import io.stackgate.base.binding.Nodes;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import tools.jackson.databind.node.ObjectNode;

/** The API groups of gitopsctr's documents, and of Stackgate's own. */
public final class ApiGroups {
    public static final String CORE = "gitopsctr.io/v1";
    public static final String UNIT = "unit.gitopsctr.io/v1";
    /** The kinds that gitopsctr does not know. */
    public static final String OWN_UNIT = "unit.stackgate.io/v1";

    public static final String ARTIFACT = "artifact.gitopsctr.io/v1";
    public static final String STACKGATE = "stackgate.io/v1";

    private static final String SCHEMAS = "https://niklasrosenstein.github.io/gitopsctr/schemas/apis/";

    /** The group of some kind of Unit. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE_USE)
    @Matches(regex = "unit\\.(gitopsctr|stackgate)\\.io/v1", description = UNIT + " or " + OWN_UNIT)
    public @interface OfUnit {}

    private ApiGroups() {}

    /** Adds the editor hint that a stored document carries. It is never fetched, but digests cover it. */
    public static ObjectNode withSchema(String schema, ObjectNode document) {
        return schema.startsWith(OWN_UNIT)
                ? document
                : Nodes.object()
                        .put("$schema", SCHEMAS + schema + ".schema.json")
                        .setAll(document);
    }
}
