package io.stackgate.model.composition;

import io.stackgate.base.binding.Nodes;
import io.stackgate.model.manifest.KubernetesObject.Identity;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** A CustomResourceDefinition. */
public record CrdDefinition(ClusterObject item) {

    /** A kind as a whole, written as an object of it without a name. */
    public static Identity kindOf(Identity object) {
        return new Identity(object.group(), object.kind(), "", "");
    }

    static Identity kindDefinedBy(JsonNode definition) {
        return new Identity(
                Nodes.text(definition.at("/spec/group")), Nodes.text(definition.at("/spec/names/kind")), "", "");
    }

    public Identity kind() {
        return kindDefinedBy(item.object().content());
    }

    public List<String> servedVersions() {
        return item.at("/spec/versions")
                .valueStream()
                .filter(version -> version.path("served").asBoolean(true))
                .map(version -> Nodes.text(version.path("name")))
                .toList();
    }
}
