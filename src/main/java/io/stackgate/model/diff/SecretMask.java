package io.stackgate.model.diff;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import io.stackgate.base.binding.Nodes;
import io.stackgate.model.manifest.KubernetesObject;
import io.stackgate.model.resource.Reference;
import io.stackgate.model.state.Catalog;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Hides the values of Secrets, while still showing which of them change. */
public final class SecretMask {
    private static final List<String> SECRET_FIELDS = List.of("data", "stringData");
    private static final String LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";

    private SecretMask() {}

    /** A Secret without its values. Each that differs from {@code other}'s says so, in the given words. */
    static JsonNode mask(JsonNode secret, JsonNode other, String ifDifferent) {
        return Nodes.map(secret, (field, value) -> {
            if (SECRET_FIELDS.contains(field)) {
                return value.isObject()
                        ? Nodes.map(
                                value,
                                (key, hidden) -> hide(hidden, other.path(field).path(key), ifDifferent))
                        : hide(value, other.path(field), ifDifferent);
            }
            if (field.equals("metadata") && value.path("annotations").has(LAST_APPLIED)) {
                ObjectNode metadata = (ObjectNode) value.deepCopy();
                metadata.withObjectProperty("annotations")
                        .set(
                                LAST_APPLIED,
                                hide(
                                        value.get("annotations").get(LAST_APPLIED),
                                        other.path(field).path("annotations").path(LAST_APPLIED),
                                        ifDifferent));
                return metadata;
            }
            return value;
        });
    }

    /** A document without the strings that end up in a Secret, such as the Helm value that a password is made from. */
    static JsonNode mask(JsonNode document, JsonNode other, String ifDifferent, Set<String> secrets) {
        if ((document.isString() || document.isNumber())
                && secrets.stream().anyMatch(secret -> reveals(document.asString(), secret))) {
            return hide(document, other, ifDifferent);
        }
        return Nodes.map(
                document,
                (key, member) -> mask(
                        member,
                        other.isArray() && document.isArray() ? other.path(Integer.parseInt(key)) : other.path(key),
                        ifDifferent,
                        secrets));
    }

    /**
     * The values of the Secrets among the objects, and every value that a kind calls secret and no other object shows anyway: the chart may hash it into a Secret, or not have been rendered yet.
     */
    static Set<String> secretsOf(List<KubernetesObject> objects, List<JsonNode> documents, Catalog catalog) {
        List<String> shown = objects.stream()
                .filter(object -> !object.isSecret())
                .flatMap(object -> scalars(object.content()))
                .toList();
        Stream<String> unaccounted = documents.stream()
                .flatMap(catalog::secretValuesIn)
                .flatMap(SecretMask::scalars)
                .filter(value -> !value.isEmpty() && shown.stream().noneMatch(text -> text.contains(value)));
        return Stream.concat(valuesOf(objects.stream()).stream(), unaccounted).collect(toSet());
    }

    /** A reference says where a value comes from, which is no secret. */
    public static Stream<String> scalars(JsonNode node) {
        if (node.isString() || node.isNumber()) {
            return Stream.of(node.asString());
        }
        return Reference.is(node) ? Stream.empty() : node.valueStream().flatMap(SecretMask::scalars);
    }

    /** The values of the Secrets among the objects, as written and decoded. */
    public static Set<String> valuesOf(Stream<KubernetesObject> objects) {
        return objects.filter(KubernetesObject::isSecret)
                .flatMap(secret -> valuesOf(secret.content()))
                .collect(toSet());
    }

    public static Stream<String> valuesOf(JsonNode secret) {
        return SECRET_FIELDS.stream()
                .flatMap(field -> scalars(secret.path(field)))
                .flatMap(value -> Stream.concat(Stream.of(value), decoded(value).stream()))
                .filter(value -> !value.isEmpty());
    }

    /** A short string is hidden only if it is the secret itself, or "web" would be hidden for being in a URL. */
    private static boolean reveals(String text, String secret) {
        return text.equals(secret)
                || (text.length() >= 8 && secret.contains(text))
                || (secret.length() >= 8 && text.contains(secret));
    }

    private static Optional<String> decoded(String value) {
        try {
            return Optional.of(new String(Base64.getDecoder().decode(value.strip()), UTF_8));
        } catch (IllegalArgumentException notBase64) {
            return Optional.empty();
        }
    }

    private static JsonNode hide(JsonNode value, JsonNode other, String ifDifferent) {
        return Nodes.string(
                value.equals(other) || other.isMissingNode() ? "(hidden)" : "(hidden, " + ifDifferent + ")");
    }
}
