package io.stackgate.model.resource;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonValue;
import io.stackgate.base.binding.Matches;
import io.stackgate.base.document.Digest;
import io.stackgate.base.document.JsonWriter;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** Names one life of a resource. It is derived at creation, so the same request always gives the same one. */
@Matches(regex = Name.FORM, description = "a UID")
public record Uid(@JsonValue String value) {

    /** The UID for what is known at creation. Earlier lives of the name are mixed in, so that none is repeated. */
    public static Uid derive(ObjectNode provenance, List<Uid> earlier) {
        String lives = earlier.isEmpty()
                ? ""
                : "\0reincarnations:" + earlier.stream().map(Uid::value).collect(joining("\0"));
        return new Uid("d1-"
                + Digest.of("gitopsctr/desired-uid/v1\0" + JsonWriter.canonical(provenance) + lives)
                        .hex()
                        .substring(0, 32));
    }

    @Override
    public String toString() {
        return value;
    }
}
