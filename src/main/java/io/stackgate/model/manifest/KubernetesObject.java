package io.stackgate.model.manifest;

import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Origin;
import io.stackgate.base.tree.RelativePath;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** One object of a manifest, and where it stands. */
public record KubernetesObject(
        String apiVersion, String kind, String namespace, String name, JsonNode content, Origin origin) {

    /** What the API server knows an object by. The version is no part of it: it is only a way to spell the object. */
    public record Identity(String group, String kind, String namespace, String name) {

        public static Identity of(String apiVersion, String kind, String namespace, String name) {
            return new Identity(apiVersion.substring(0, Math.max(0, apiVersion.indexOf('/'))), kind, namespace, name);
        }

        public boolean isNamespace() {
            return group.isEmpty() && kind.equals("Namespace");
        }

        public boolean isDefinition() {
            return group.equals("apiextensions.k8s.io") && kind.equals("CustomResourceDefinition");
        }

        /** Whether it has a rollout. */
        public boolean isWorkload() {
            return group.equals("apps")
                    && Set.of("Deployment", "StatefulSet", "DaemonSet").contains(kind);
        }

        /** Whether deleting it takes along what no manifest can bring back. */
        public boolean holdsData() {
            return isNamespace() || isDefinition() || (group.isEmpty() && kind.equals("PersistentVolumeClaim"));
        }

        @Override
        public String toString() {
            return kind + " " + RelativePath.join(namespace, name);
        }
    }

    public Identity identity() {
        return Identity.of(apiVersion, kind, namespace, name);
    }

    public boolean isSecret() {
        return kind.equalsIgnoreCase("Secret") && identity().group.isEmpty();
    }

    public Fault fault(String message) {
        return origin.fault("", message);
    }

    /** The file and line. */
    public String place() {
        return origin.place();
    }
}
