package io.stackgate.cli.setup;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.RelativePath;
import io.stackgate.kinds.kubernetes.source.KustomizeFiles;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What a folder of a checkout holds, and the fields with which an App renders it. */
record FolderContents(Checkout checkout, NavigableMap<String, List<String>> folders) {
    FolderContents(Checkout checkout) {
        this(checkout, checkout.yamlByFolder());
    }

    String formOf(String folder) {
        Predicate<String> has =
                name -> checkout.files().file(RelativePath.join(folder, name)).isPresent();
        return KustomizeFiles.NAMES.stream().anyMatch(has) && !has.test("Chart.yaml")
                ? "kustomize"
                : has.test("Chart.yaml") ? "helm" : "plain";
    }

    boolean namesANamespace(String folder) {
        return checkout.files().subtree(folder).leaves().stream()
                .flatMap(file -> checkout.documents(RelativePath.join(folder, file.path())).stream())
                .anyMatch(document ->
                        document.has("namespace") || document.path("metadata").has("namespace"));
    }

    /** By default an App takes every YAML file below its folder, so where that is too much, the manifests are named. */
    void nameOwnFiles(String folder, ObjectNode fields) {
        List<String> all = checkout.files().subtree(folder).leaves().stream()
                .map(Entry::path)
                .filter(path -> path.matches(".*\\.ya?ml"))
                .toList();
        List<String> own = checkout.files().subtree(folder).leaves().stream()
                .map(Entry::path)
                .filter(path ->
                        path.matches("[^/]*\\.(ya?ml|json)") && checkout.holdsObjects(RelativePath.join(folder, path)))
                .toList();
        if (!own.equals(all)) {
            fields.withObjectProperty("plain").set("paths", Nodes.strings(own));
        }
    }

    /** A Secret that is committed already is no more exposed by being rendered. One that a chart makes would be. */
    ObjectNode fieldsOf(String folder) {
        String form = formOf(folder);
        ObjectNode fields = ServiceSource.fields(form, folder);
        if (form.equals("plain")) {
            nameOwnFiles(folder, fields);
        }
        Set<String> read = new HashSet<>(Set.of(folder));
        for (int known = 0; known < read.size(); ) {
            known = read.size();
            read.addAll(List.copyOf(read).stream().flatMap(this::reads).toList());
        }
        if (read.stream()
                .flatMap(path -> Stream.concat(documentsIn(path), checkout.documents(path).stream()))
                .anyMatch(document ->
                        Nodes.text(document.path("kind")).equals("Secret") || document.has("secretGenerator"))) {
            fields.withObjectProperty(form).put("allowSecrets", true);
        }
        return fields;
    }

    /** The files and folders that a folder's kustomization names. */
    Stream<String> reads(String folder) {
        return KustomizeFiles.NAMES.stream()
                .flatMap(name -> checkout.documents(RelativePath.join(folder, name)).stream())
                .flatMap(file -> Stream.concat(
                        Stream.of("resources", "bases", "components", "patchesStrategicMerge", "crds")
                                .flatMap(field -> file.path(field).valueStream())
                                .map(Nodes::text),
                        file.findValuesAsString("path").stream()))
                .flatMap(path -> new Faults()
                                .attempt(() -> RelativePath.normalize(Path.of(folder)
                                        .resolve(path)
                                        .normalize()
                                        .toString()))
                                .stream())
                .filter(path -> checkout.files().entry(path).isPresent());
    }

    Stream<JsonNode> documentsIn(String folder) {
        return folders.getOrDefault(folder, List.of()).stream().flatMap(file -> checkout.documents(file).stream());
    }
}
