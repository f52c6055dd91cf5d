package io.stackgate.model.desired;

import io.stackgate.model.resource.ArtifactKind;
import io.stackgate.model.source.AuthoredSpec;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * The documents of one kind of Unit.
 *
 * @param driver the driver's name and {@code version}, which are part of every input hash
 * @param result the type of {@code status.result} in its Receipts
 * @param artifacts what each of its Receipts must describe, by name
 * @param secretValues finds in a spec, which may still have references, what may end up in a Secret
 */
public record UnitKind(
        String apiVersion,
        String name,
        String driver,
        int version,
        Class<? extends AuthoredSpec> authored,
        Class<? extends UnitSpec> desired,
        Class<?> result,
        Map<String, ArtifactKind> artifacts,
        Function<JsonNode, Stream<JsonNode>> secretValues) {
    /** For a kind that makes no Secrets. */
    public UnitKind(
            String apiVersion,
            String name,
            String driver,
            int version,
            Class<? extends AuthoredSpec> authored,
            Class<? extends UnitSpec> desired,
            Class<?> result,
            Map<String, ArtifactKind> artifacts) {
        this(apiVersion, name, driver, version, authored, desired, result, artifacts, spec -> Stream.empty());
    }
}
