package io.stackgate.model.manifest;

import static java.util.stream.Collectors.joining;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Dialect;
import io.stackgate.base.document.Document;
import io.stackgate.base.document.Limits;
import io.stackgate.base.document.SourceFile;
import io.stackgate.base.document.ValueCount;
import io.stackgate.base.document.YamlWriter;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Origin;
import io.stackgate.base.tree.Tree;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Finds the Kubernetes objects in a file. */
public final class Manifests {
    private Manifests() {}

    /** The file's objects, with lists opened and empty documents skipped. What is no object is reported as a fault. */
    public static List<KubernetesObject> read(SourceFile file, Faults faults) {
        return read(file, Dialect.STANDARD, faults);
    }

    public static List<KubernetesObject> read(SourceFile file, Dialect dialect, Faults faults) {
        return read(file, Limits.PAYLOAD, dialect, new ValueCount(), faults);
    }

    /** The same for one of several files that are to make a payload, whose values count together. */
    public static List<KubernetesObject> read(SourceFile file, Dialect dialect, ValueCount values, Faults faults) {
        return read(file, Limits.MANIFEST, dialect, values, faults);
    }

    public static List<KubernetesObject> read(
            SourceFile file, Limits limits, Dialect dialect, ValueCount values, Faults faults) {
        List<KubernetesObject> objects = new ArrayList<>();
        for (Document document :
                faults.attempt(() -> file.documents(limits, dialect, values)).orElse(List.of())) {
            collect(document.tree(), document, objects, faults);
        }
        return objects;
    }

    /** The objects of every file of a payload, which was checked when it was rendered. */
    public static List<KubernetesObject> read(Tree payload) {
        return read(payload, Dialect.STANDARD);
    }

    public static List<KubernetesObject> read(Tree payload, Dialect dialect) {
        Faults unused = new Faults();
        return payload.leaves().stream()
                .flatMap(file -> read(payload.source(file, Limits.PAYLOAD), dialect, unused).stream())
                .toList();
    }

    /** One YAML stream, which means to kubectl what the objects' own files did if they were read in its dialect. */
    public static String write(Collection<? extends JsonNode> objects) {
        return objects.stream()
                .map(object -> YamlWriter.write(object, Dialect.KUBECTL))
                .collect(joining("---\n"));
    }

    private static void collect(JsonNode node, Origin origin, List<KubernetesObject> objects, Faults faults) {
        if (isList(node)) {
            for (int i = 0; i < node.path("items").size(); i++) {
                collect(typed(node.path("items").path(i), node), origin.below("/items/" + i), objects, faults);
            }
        } else {
            faults.attempt(() -> object(node, origin)).ifPresent(objects::add);
        }
    }

    /** Like kubectl, this goes by the items and not by the kind's name, so a custom AllowList is one object. */
    private static boolean isList(JsonNode node) {
        String kind = Nodes.text(node.path("kind"));
        return kind.equals("List")
                || (node.path("items").isArray()
                        && kind.endsWith("List")
                        && !node.path("metadata").has("name"))
                || node.path("items").valueStream().anyMatch(item -> item.has("metadata"));
    }

    /** The items of a SecretList need not say that they are Secrets. */
    private static JsonNode typed(JsonNode item, JsonNode list) {
        String kind = Nodes.text(list.path("kind")).replaceFirst("List$", "");
        if (item instanceof ObjectNode object && !item.has("kind") && !kind.isEmpty()) {
            return Nodes.object()
                    .put("apiVersion", Nodes.text(list.path("apiVersion")))
                    .put("kind", kind)
                    .setAll(object);
        }
        return item;
    }

    private static KubernetesObject object(JsonNode node, Origin origin) {
        if (Nodes.text(node.path("apiVersion")).isEmpty()
                || Nodes.text(node.path("kind")).isEmpty()) {
            throw origin.refuse(
                    "",
                    "This is not a Kubernetes object: it needs apiVersion and kind. Leave the file out, or complete it.");
        }
        JsonNode metadata = node.path("metadata");
        for (String field : List.of("name", "namespace")) {
            if (metadata.hasNonNull(field) && !metadata.get(field).isString()) {
                throw origin.refuse("/metadata/" + field, "metadata." + field + " must be a string. Put it in quotes.");
            }
        }
        String kind = node.get("kind").stringValue();
        // A hook is made anew each time, and need not be found again.
        boolean hook = Hook.of(node).isPresent() || metadata.path("annotations").has("argocd.argoproj.io/hook");
        String name = Nodes.text(metadata.path(metadata.hasNonNull("name") || !hook ? "name" : "generateName"));
        if (name.isEmpty()) {
            throw origin.refuse(
                    "/metadata",
                    "This " + kind + " needs a metadata.name"
                            + (metadata.has("generateName")
                                    ? "; with generateName alone it could not be found again."
                                    : "."));
        }
        return new KubernetesObject(
                node.get("apiVersion").stringValue(), kind, Nodes.text(metadata.path("namespace")), name, node, origin);
    }
}
