package io.stackgate.kinds.kubernetes.delivery;

import static io.stackgate.testing.Documents.unit;

import io.stackgate.testing.Allowed;
import io.stackgate.testing.Cluster;
import io.stackgate.testing.Documents;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** A project whose dev may use one context, whose default is a namespace of the project's own. */
record Deployed(Cluster cluster, TestProject project, String namespace) {

    static Deployed create(String... moreContexts) {
        return in(Cluster.shared(), moreContexts);
    }

    static Deployed in(Cluster cluster, String... moreContexts) {
        String namespace = cluster.namespace();
        Set<String> contexts = new HashSet<>(List.of(moreContexts));
        contexts.add(cluster.contextIn(namespace));
        Allowed allowed = Allowed.NOTHING.in("dev", Set.of("KubernetesManifests"), contexts, cluster.variables());
        return new Deployed(cluster, Service.shared().mirrored(allowed).withShop(), namespace);
    }

    /** Direct delivery to the project's context, with further fields such as "prune: true". */
    String direct(String fields) {
        return "{mode: direct, kubeContext: " + namespace + ", " + fields + "}";
    }

    /** Makes these manifests the whole of a Unit. */
    Deployed desire(String name, String delivery, String... manifests) {
        project.commit(name + "/all.yaml", String.join("---\n", manifests));
        return desireFolder(name, "{type: plain, allowSecrets: true}", delivery);
    }

    /** Applies the Unit that renders the folder of its name. */
    Deployed desireFolder(String name, String materialize, String delivery) {
        project.apply(unit(
                        "KubernetesManifests",
                        name,
                        "{source: {path: %s}, materialize: %s, delivery: %s}".formatted(name, materialize, delivery)))
                .committed();
        return this;
    }

    Deployed delete(String name) {
        project.in("dev")
                .delete("units/" + name + "?uid="
                        + project.in("dev").get("units/" + name).at("/metadata/uid"))
                .committed();
        return this;
    }

    Deployed rollBackTo(String revision) {
        project.in("dev").post("rollback?reason=failed&to=" + revision).committed();
        return this;
    }

    Reply converge() {
        return project.run("dev", "converge", "clean");
    }

    /** The reason of the one Unit of a Run that must end with this result. */
    String reason(String request, String result) {
        return project.run("dev", request, result).at("/units/0/reason");
    }

    Reply receipt(String name) {
        return project.in("dev").get("receipts/" + name);
    }

    List<String> names(String type) {
        return cluster.names(namespace, type);
    }

    String field(String object, String path) {
        return cluster.field(namespace, object, path);
    }

    String kubectl(String... arguments) {
        return cluster.kubectl(Stream.concat(Stream.of("--namespace=" + namespace), Stream.of(arguments))
                .toArray(String[]::new));
    }

    static String settings(String name, String value) {
        return Documents.configMap(name) + "data: {value: " + value + "}\n";
    }

    /** A schemaless kind, whose objects are stored in the first of its versions. */
    static String definition(String group, String kind, String... versions) {
        return """
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata: {name: %2$ss.%1$s}
                spec:
                  group: %1$s
                  scope: Namespaced
                  names: {kind: %3$s, plural: %2$ss}
                  versions: %4$s
                """.formatted(
                        group,
                        kind.toLowerCase(Locale.ROOT),
                        kind,
                        Stream.of(versions)
                                .map(version ->
                                        "{name: %s, served: true, storage: %s, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}"
                                                .formatted(version, version.equals(versions[0])))
                                .toList());
    }
}
