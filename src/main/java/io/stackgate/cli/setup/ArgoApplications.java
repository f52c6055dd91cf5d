package io.stackgate.cli.setup;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Document;
import io.stackgate.base.document.Limits;
import io.stackgate.base.document.SourceFile;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.tree.RelativePath;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Reads what Argo CD Applications in a checkout deploy. They know best, since that is what runs. */
record ArgoApplications(FolderContents contents, BiConsumer<String, String> passOver) {
    private static final Set<String> CARRIED_OVER = Set.of("repoURL", "targetRevision", "path", "helm", "directory");
    private static final Set<String> OF_HELM =
            Set.of("valueFiles", "values", "valuesObject", "releaseName", "parameters");

    static boolean isOne(JsonNode document) {
        return Nodes.text(document.path("apiVersion")).startsWith("argoproj.io/")
                && Nodes.text(document.path("kind")).matches("Application|ApplicationSet|AppProject");
    }

    List<ServiceSource> in(List<String> files) {
        Map<String, ServiceSource> byName = new TreeMap<>();
        for (String file : files) {
            for (JsonNode application : contents.checkout().documents(file).stream()
                    .filter(ArgoApplications::isOne)
                    .toList()) {
                String name = ServiceSource.nameOf(Nodes.text(application.at("/metadata/name")));
                whyNot(application)
                        .ifPresentOrElse(
                                why -> passOver.accept(file + " (" + name + ")", why),
                                () -> add(byName, name, file, application));
            }
        }
        return List.copyOf(byName.values());
    }

    private Optional<String> whyNot(JsonNode application) {
        JsonNode source = application.at("/spec/source");
        String path = new Faults()
                .attempt(() -> RelativePath.normalize(Nodes.text(source.path("path"))))
                .orElse("..");
        if (!Nodes.text(application.path("kind")).equals("Application")) {
            return Optional.of("it is an " + Nodes.text(application.path("kind")) + ", which is not read");
        } else if (!source.has("path")
                || contents.checkout().files().subtree(path).isEmpty()) {
            return Optional.of("it has several sources, or one that is not in this repository");
        }
        if (source.at("/helm/parameters").findValuesAsString("name").stream().anyMatch(name -> name.contains("["))
                || source.path("directory").propertyNames().stream().anyMatch(field -> !field.equals("recurse"))) {
            return Optional.of("it sets an item of a list, or filters its folder, which cannot be carried over");
        }
        return Stream.concat(
                        source.propertyNames().stream().filter(field -> !CARRIED_OVER.contains(field)),
                        source.path("helm").propertyNames().stream().filter(field -> !OF_HELM.contains(field)))
                .findFirst()
                .map(field -> "its setting " + field + " cannot be carried over");
    }

    private void add(Map<String, ServiceSource> byName, String written, String file, JsonNode application) {
        JsonNode source = application.at("/spec/source");
        String path = RelativePath.normalize(Nodes.text(source.path("path")));
        String namespace = Nodes.text(application.at("/spec/destination/namespace"));
        Optional<String> environment = Stream.concat(
                        Stream.of(written, namespace),
                        Stream.of((path + "/" + file.replaceFirst("\\.\\w+$", "")).split("/", -1)))
                .flatMap(text -> EnvironmentNames.in(text).stream())
                .findFirst();
        String name = environment
                .map(found -> written.replaceFirst("^" + found + "-|-" + found + "$", ""))
                .orElse(written);
        String form = contents.formOf(path);
        ObjectNode fields = ServiceSource.fields(form, path);
        if (form.equals("helm")) {
            fields.withObjectProperty("helm").setAll(ofHelm(source.path("helm"), written));
        } else if (form.equals("plain") && !source.at("/directory/recurse").asBoolean(false)) {
            contents.nameOwnFiles(path, fields);
        }
        // Argo CD gives its namespace only to what names none, and an App's would replace a kustomization's own.
        if (!namespace.isEmpty() && (form.equals("helm") || !contents.namesANamespace(path))) {
            fields.put("namespace", namespace);
        }
        ServiceSource known = byName.getOrDefault(name, new ServiceSource(name, file, null, Map.of()));
        if (environment.map(known.own()::containsKey).orElse(known.usual() != null)) {
            passOver.accept(
                    file + " (" + written + ")", "another Application deploys " + name + " to the same environment");
            return;
        }
        Map<String, ObjectNode> own = new TreeMap<>(known.own());
        environment.ifPresent(found -> own.put(found, fields));
        byName.put(name, new ServiceSource(name, known.origin(), environment.isEmpty() ? fields : known.usual(), own));
    }

    /** Argo CD names a release after its Application, and objects are named after the release. */
    private static ObjectNode ofHelm(JsonNode helm, String application) {
        ObjectNode settings =
                Nodes.object().put("releaseName", helm.path("releaseName").asString(application));
        helm.optional("valueFiles").ifPresent(files -> settings.set("valuesFiles", files));
        ObjectNode values = Nodes.object();
        for (JsonNode given : helm.has("valuesObject")
                ? List.of(helm.get("valuesObject"))
                : SourceFile.of("values", Nodes.text(helm.path("values"))).documents(Limits.AUTHORED).stream()
                        .map(Document::tree)
                        .toList()) {
            values = Nodes.merged(values, given);
        }
        for (JsonNode parameter : helm.path("parameters")) {
            String text = parameter.path("value").asString("");
            JsonNode value =
                    !parameter.path("forceString").asBoolean(false) && text.matches("true|false|0|[1-9]\\d{0,17}")
                            ? JsonMapper.shared().readTree(text)
                            : Nodes.string(text);
            String[] keys = Nodes.text(parameter.path("name")).split("(?<!\\\\)\\.", -1);
            for (int i = keys.length - 1; i >= 0; i--) {
                value = Nodes.object().set(keys[i].replace("\\.", "."), value);
            }
            values = Nodes.merged(values, value);
        }
        return values.isEmpty() ? settings : settings.set("values", values);
    }
}
