package io.stackgate.kinds.kubernetes.delivery;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.model.manifest.Hook;
import io.stackgate.model.manifest.KubernetesObject.Identity;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.MappingIterator;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** A Kubernetes object as kubectl reads or prints it. */
record ApiObject(ObjectNode json) {

    /** Enough to find an object, and no field of it. */
    static ApiObject named(String apiVersion, Identity identity) {
        ObjectNode json = Nodes.object().put("apiVersion", apiVersion).put("kind", identity.kind());
        json.putObject("metadata").put("name", identity.name());
        return new ApiObject(json).in(identity.namespace());
    }

    /** kubectl prints nothing, one object, several in a row, or a List. */
    static List<ApiObject> parse(String output) {
        try (MappingIterator<ObjectNode> values =
                JsonMapper.shared().readerFor(ObjectNode.class).readValues(output)) {
            return values.readAll().stream()
                    .flatMap(value -> Nodes.text(value.path("kind")).equals("List")
                            ? value.path("items").valueStream()
                            : Stream.of(value))
                    .map(value -> new ApiObject((ObjectNode) value))
                    .toList();
        } catch (JacksonException e) {
            // The parser's message would quote the text, which may be a Secret's.
            throw new Problem(
                    ErrorCode.PROGRAM_FAILED,
                    "What should be a Kubernetes object is not JSON. Check that the kubectl and argocd on the PATH print nothing else.");
        }
    }

    Identity identity() {
        return Identity.of(
                text("/apiVersion"),
                text("/kind"),
                text("/metadata/namespace"),
                text(hasName() ? "/metadata/name" : "/metadata/generateName"));
    }

    /** Only a hook may lack one. */
    boolean hasName() {
        return !text("/metadata/name").isEmpty();
    }

    Optional<Hook> hook() {
        return Hook.of(json);
    }

    boolean isJob() {
        return identity().group().equals("batch") && text("/kind").equals("Job");
    }

    boolean runsToAnEnd() {
        return isJob() || (identity().group().isEmpty() && text("/kind").equals("Pod"));
    }

    boolean hasSucceeded() {
        return condition("Complete").isPresent() || text("/status/phase").equals("Succeeded");
    }

    boolean hasFailed() {
        return condition("Failed").isPresent() || text("/status/phase").equals("Failed");
    }

    /** The condition of this type, if it is true. */
    Optional<JsonNode> condition(String type) {
        return json.at("/status/conditions")
                .valueStream()
                .filter(condition -> Nodes.text(condition.path("type")).equals(type)
                        && Nodes.text(condition.path("status")).equals("True"))
                .findFirst();
    }

    String text(String pointer) {
        return Nodes.text(json.at(pointer));
    }

    ApiObject in(String namespace) {
        ObjectNode copy = json.deepCopy();
        if (namespace.isEmpty()) {
            copy.withObjectProperty("metadata").remove("namespace");
        } else {
            copy.withObjectProperty("metadata").put("namespace", namespace);
        }
        return new ApiObject(copy);
    }

    ApiObject withoutFields() {
        return named(text("/apiVersion"), identity());
    }

    boolean isSecret() {
        return text("/apiVersion").equals("v1") && text("/kind").equals("Secret");
    }

    /** Whether other objects can exist only while this one does. */
    boolean isFoundation() {
        return identity().isNamespace() || identity().isDefinition();
    }

    boolean defines(Identity other) {
        return identity().isDefinition()
                && text("/spec/group").equals(other.group())
                && text("/spec/names/kind").equals(other.kind());
    }

    /** Whether deleting this object would take the other with it. */
    boolean holds(Identity other) {
        return defines(other) || (identity().isNamespace() && identity().name().equals(other.namespace()));
    }

    boolean isBeingDeleted() {
        return !text("/metadata/deletionTimestamp").isEmpty();
    }

    /** The field managers that have applied it. One that set no field beyond the name leaves no trace. */
    List<String> appliers() {
        return json.at("/metadata/managedFields")
                .valueStream()
                .filter(entry -> Nodes.text(entry.path("operation")).equals("Apply"))
                .map(entry -> Nodes.text(entry.path("manager")))
                .distinct()
                .toList();
    }

    /** Never the content, which may be a Secret's. */
    @Override
    public String toString() {
        return identity().toString();
    }
}
