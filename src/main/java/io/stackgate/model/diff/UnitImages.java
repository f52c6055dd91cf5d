package io.stackgate.model.diff;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.stackgate.base.tree.Oid;
import io.stackgate.base.tree.Tree;
import io.stackgate.model.desired.Unit;
import io.stackgate.model.manifest.ImageReference;
import io.stackgate.model.manifest.Manifests;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Reference;
import io.stackgate.model.resource.Stored;
import io.stackgate.model.state.DesiredState;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The container images that a Unit runs: those of its rendered objects or, if it renders none, of its spec. */
public final class UnitImages {
    /** Such as image, image_uri or workerImage. */
    private static final Pattern KEY_IN_A_SPEC = Pattern.compile("(?i).*image([_-]?(uri|url|ref))?");

    private static final Cache<Oid, List<ImageReference>> OF_PAYLOADS =
            Caffeine.newBuilder().maximumSize(50_000).executor(Runnable::run).build();

    private UnitImages() {}

    public static List<ImageReference> of(Address address, DesiredState state) {
        return state.unit(address)
                .map(Stored::value)
                .map(unit -> of(unit, state))
                .orElse(List.of());
    }

    private static List<ImageReference> of(Unit unit, DesiredState state) {
        if (unit.spec().payloadDigest().isEmpty()) {
            return in(unit.content(), KEY_IN_A_SPEC.asMatchPredicate())
                    .distinct()
                    .toList();
        }
        Tree payload = state.payload(unit.address());
        return OF_PAYLOADS.get(
                payload.id(),
                unused -> Manifests.read(payload).stream()
                        .filter(object -> !object.isSecret() && !object.kind().equals("ConfigMap"))
                        .flatMap(object -> in(object.content(), "image"::equals))
                        .distinct()
                        .toList());
    }

    /** The images, and the repositories, tags and digests of images, that a spec writes out. A reference names none yet. */
    public static Stream<String> namedIn(JsonNode spec) {
        if (spec.isArray()) {
            return spec.valueStream().flatMap(UnitImages::namedIn);
        }
        return Reference.is(spec)
                ? Stream.empty()
                : spec.propertyStream()
                        .flatMap(field -> field.getValue().isString()
                                        && (KEY_IN_A_SPEC
                                                        .matcher(field.getKey())
                                                        .matches()
                                                || field.getKey().matches("(?i)(.*image_?)?(tag|digest)|repository"))
                                ? Stream.of(field.getValue().stringValue()).filter(text -> !text.isEmpty())
                                : namedIn(field.getValue()));
    }

    private static Stream<ImageReference> in(JsonNode node, Predicate<String> key) {
        if (node.isArray()) {
            return node.valueStream().flatMap(item -> in(item, key));
        }
        return node.propertyStream()
                .flatMap(field -> field.getValue().isString() && key.test(field.getKey())
                        ? Stream.of(field.getValue().stringValue())
                                .filter(text -> !text.isEmpty())
                                .map(ImageReference::parse)
                        : in(field.getValue(), key));
    }
}
