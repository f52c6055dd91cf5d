package io.stackgate.testing;

import static java.util.stream.Collectors.joining;

import java.util.Locale;
import java.util.stream.Stream;

/** Kubernetes objects, each as one line of flow-style YAML. A name is {@code name} or {@code namespace/name}. */
public final class Kube {
    public static final String RBAC = "rbac.authorization.k8s.io/v1";
    public static final String NETWORKING = "networking.k8s.io/v1";

    private Kube() {}

    public static String object(String apiVersion, String kind, String name, String fields) {
        String[] parts = name.split("/", 2);
        String metadata = parts.length == 1 ? "name: " + name : "name: %s, namespace: %s".formatted(parts[1], parts[0]);
        return "{apiVersion: %s, kind: %s, metadata: {%s}, %s}".formatted(apiVersion, kind, metadata, fields);
    }

    public static String core(String kind, String name) {
        return object("v1", kind, name, "");
    }

    public static String namespace(String name) {
        return core("Namespace", name);
    }

    public static String settings(String name, String data) {
        return object("v1", "ConfigMap", name, "data: {" + data + "}");
    }

    /** A Deployment with these fields in its pod's spec. */
    public static String workload(String name, String pod) {
        return object("apps/v1", "Deployment", name, "spec: {template: {spec: {" + pod + "}}}");
    }

    /** A Deployment whose container, main, has one variable. */
    public static String withVariable(String name, String variable, String value) {
        return workload(name, "containers: [{name: main, env: [{name: %s, value: %s}]}]".formatted(variable, value));
    }

    public static String mounting(String name, String secret) {
        return workload(name, "volumes: [{name: keys, secret: {secretName: " + secret + "}}]");
    }

    /** The CRD of a namespaced kind of the group toys.test, which serves these versions. */
    public static String crd(String kind, String... versions) {
        return crdIn("toys.test", kind, versions);
    }

    public static String crdIn(String group, String kind, String... versions) {
        return object(
                "apiextensions.k8s.io/v1",
                "CustomResourceDefinition",
                kind.toLowerCase(Locale.ROOT) + "s." + group,
                "spec: {group: %s, scope: Namespaced, names: {kind: %s}, versions: %s}"
                        .formatted(
                                group,
                                kind,
                                Stream.of(versions)
                                        .map(version -> "{name: " + version + ", served: true}")
                                        .toList()));
    }

    /** A resource of toys.test/v1. */
    public static String toy(String kind, String name) {
        return object("toys.test/v1", kind, name, "");
    }

    /** The object with one more field in its metadata. */
    public static String withMetadata(String object, String field) {
        return object.replace("metadata: {", "metadata: {" + field + ", ");
    }

    public static String stream(String... objects) {
        return Stream.of(objects).map(object -> "---\n" + object + "\n").collect(joining());
    }
}
