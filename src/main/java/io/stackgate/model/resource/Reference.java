package io.stackgate.model.resource;

import static java.util.Objects.requireNonNull;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.binding.Default;
import io.stackgate.base.binding.Matches;
import io.stackgate.base.binding.Nodes;
import io.stackgate.base.binding.OmitNulls;
import io.stackgate.base.problem.Origin;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A value that is read from elsewhere: a mapping whose only key is the name of one of these. */
public sealed interface Reference {
    String FALLBACK = "dryFallback";
    Map<String, Class<? extends Reference>> BY_KEY = Collections.unmodifiableMap(new TreeMap<>(Map.of(
            "fromParameter", FromParameter.class,
            "fromEnvironment", FromEnvironment.class,
            "fromReceipt", FromReceipt.class,
            "fromArtifact", FromArtifact.class,
            "fromPromotion", FromPromotion.class)));

    /** The form of an RFC 6901 pointer. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE_USE)
    @Matches(regex = "(?!.*~(?![01]))(?:/.*)?", description = "a JSON pointer such as /outputs/url")
    @interface Pointer {}

    /** A reference to what another Unit's driver has reported. */
    sealed interface ToEvidence extends Reference {
        Address unit();
    }

    /** A parameter of the Stack. */
    record FromParameter(@Name String name) implements Reference {}

    /** A field of the Environment. */
    record FromEnvironment(@Default("\"\"") @Pointer String pointer) implements Reference {}

    /** The result in a producer's current Receipt. */
    record FromReceipt(
            Address unit, @Default("\"\"") @Pointer String pointer) implements ToEvidence {}

    /** An artifact of a producer, or one that the Stack imports. */
    record FromArtifact(
            Address unit,
            @Name String name,
            String apiVersion,
            String kind,
            @Default("\"\"") @Pointer String pointer) implements ToEvidence {}

    /** The spec of a Unit in the promotion's source: by default the same Unit, and the same field. */
    @OmitNulls
    record FromPromotion(
            @Nullable Address unit, @Nullable @Pointer String pointer) implements Reference {}

    static Optional<String> keyOf(JsonNode node) {
        if (node.isObject()) {
            for (String key : BY_KEY.keySet()) {
                if (node.has(key)) {
                    return Optional.of(key);
                }
            }
        }
        return Optional.empty();
    }

    static boolean is(JsonNode node) {
        return keyOf(node).isPresent();
    }

    /** The reference at a node that has already been checked by reading it as a template. */
    static Optional<Reference> at(JsonNode node) {
        return keyOf(node)
                .map(key -> Binder.read(
                        Nodes.object().setAll((ObjectNode) node.get(key)).without(FALLBACK),
                        requireNonNull(BY_KEY.get(key)),
                        Origin.file(key)));
    }

    /** The value to use in a dry run while the reference cannot be read. It may be an explicit null. */
    static Optional<JsonNode> fallbackAt(JsonNode node) {
        return keyOf(node).map(key -> node.get(key).get(FALLBACK));
    }

    /** The references in a tree, not counting fallbacks. */
    static Stream<Reference> in(JsonNode tree) {
        return at(tree).map(Stream::of).orElseGet(() -> tree.valueStream().flatMap(Reference::in));
    }
}
