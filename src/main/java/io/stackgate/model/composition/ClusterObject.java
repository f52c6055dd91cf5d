package io.stackgate.model.composition;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.tree.RelativePath;
import io.stackgate.model.manifest.BuiltInKinds;
import io.stackgate.model.manifest.KubernetesObject;
import io.stackgate.model.manifest.KubernetesObject.Identity;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/**
 * An object in a pool.
 *
 * @param component who brings it: a component of a stack, or a Unit of an environment
 * @param position that of the component in the order of delivery
 * @param number its own place in the whole pool
 * @param identity with the namespace that it will really be in
 */
public record ClusterObject(String component, int position, int number, KubernetesObject object, Identity identity) {

    public JsonNode at(String pointer) {
        return object.content().at(pointer);
    }

    public String text(String pointer) {
        return Nodes.text(at(pointer));
    }

    public boolean is(String group, String kind) {
        return identity.kind().equals(kind) && identity.group().equals(group);
    }

    public boolean isDefinition() {
        return is("apiextensions.k8s.io", "CustomResourceDefinition");
    }

    public boolean isCustom() {
        return !BuiltInKinds.isGroup(identity.group());
    }

    /** The Namespace that it is in, unless it has none or that is left to its destination. */
    public Optional<Identity> namespace() {
        return Optional.of(identity.namespace()).filter(name -> !name.isEmpty()).map(BuiltIns::namespace);
    }

    public String version() {
        return RelativePath.lastSegment(object.apiVersion());
    }

    /** Such as {@code apps/v1/Deployment}. */
    public String resourceType() {
        return object.apiVersion() + "/" + object.kind();
    }

    public String resourceName() {
        return object.namespace() + "/" + object.name();
    }

    /** How a binding names it. */
    List<String> target() {
        return List.of(component, resourceType(), resourceName());
    }

    /** As verdicts spell an identity. */
    public String spelled() {
        return String.join("|", object.apiVersion(), object.kind(), identity.namespace(), object.name());
    }

    /** As verdicts name a user of something. */
    public String user() {
        return component + "/" + object.name();
    }

    @Override
    public String toString() {
        return identity + " of " + component;
    }
}
