package io.stackgate.benchmark;

import static io.stackgate.testing.Kube.crd;
import static io.stackgate.testing.Kube.toy;
import static io.stackgate.testing.Kube.withVariable;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import io.stackgate.base.document.Dialect;
import io.stackgate.base.document.Limits;
import io.stackgate.base.document.SourceFile;
import io.stackgate.base.document.YamlWriter;
import io.stackgate.base.problem.Faults;
import io.stackgate.model.manifest.BuiltInKinds;
import io.stackgate.model.manifest.Manifests;
import io.stackgate.testing.Client;
import io.stackgate.testing.Documents;
import io.stackgate.testing.Platform;
import io.stackgate.testing.RecordedCases;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * How long judging a stack takes, and how that grows with its size; and what certification adds to a write. The stack is
 * ConfigHub's eks-inference if -Dcases names the folder that holds it, and otherwise a generated one of like size.
 */
final class Compositions {
    private static final String EKS = "eks-inference/";
    private static final int TIMES = 10;
    private static final int WARM_UP = 30;
    private static final int RUNS = 60;
    private static final int WRITES_WARM_UP = 100;
    private static final int WRITES = 200;

    private Compositions() {}

    static Map<String, String> files() {
        Map<String, String> stack = isRecorded() ? recorded() : generated();
        Map<String, String> files = new HashMap<>(Documents.policy("staging", "{certification: refuse-new}"));
        stack.forEach((path, content) -> files.put("once/" + path, content));
        multiplied(stack).forEach((path, content) -> files.put("tenfold/" + path, content));
        return files;
    }

    static void judge(Client project) {
        Map<String, Timings> timings = new LinkedHashMap<>();
        for (int i = 0; i < WARM_UP + RUNS; i++) {
            for (String folder : List.of("once", "tenfold")) {
                String file = "?file=" + folder + "/" + Platform.MANIFEST;
                Timings timing = timings.computeIfAbsent(
                        folder,
                        unused -> new Timings("certify and verdict: %s, %s objects"
                                .formatted(
                                        isRecorded() ? "eks-inference" : "generated",
                                        project.post("compositions/certify" + file)
                                                .ok()
                                                .at("/objectCount"))));
                timing.time(() -> List.of(
                        project.post("compositions/certify" + file).ok(),
                        project.post("compositions/verdict" + file).ok()));
            }
        }
        timings.values().forEach(timing -> timing.report(WARM_UP));
        write(project);
    }

    private static void write(Client project) {
        String everything = "/apply?sourceRevision=main&" + Workload.everything();
        Writes.applyEverything(project);
        Timings first = new Timings("first apply of every Stack under refuse-new (cold)");
        first.time(() -> project.post("environments/staging" + everything)).committed();
        Writes.approve(project, project.post("environments/prod" + everything).proposed());

        Timings plain = new Timings("apply one Stack, not certified");
        Timings refusing = new Timings("apply one Stack under refuse-new");
        Timings gated = new Timings("apply one Stack to a gated environment");
        for (int i = 0; i < WRITES_WARM_UP + WRITES; i++) {
            String stack = Workload.stack(i, "green");
            // Whichever follows a landing is slower, so they take turns.
            for (String environment : i % 2 == 0 ? List.of("dev", "staging") : List.of("staging", "dev")) {
                (environment.equals("dev") ? plain : refusing)
                        .time(() -> project.post("environments/" + environment + "/apply", stack))
                        .committed();
            }
            Writes.approve(
                    project,
                    gated.time(() -> project.post("environments/prod/apply", stack))
                            .proposed());
        }
        first.report(0);
        Stream.of(plain, refusing, gated).forEach(timing -> timing.report(WRITES_WARM_UP));
    }

    private static boolean isRecorded() {
        return !System.getProperty("cases", "").isEmpty();
    }

    private static Map<String, String> recorded() {
        return RecordedCases.files().entrySet().stream()
                .filter(file -> file.getKey().startsWith(EKS))
                .collect(toMap(file -> file.getKey().substring(EKS.length()), Map.Entry::getValue));
    }

    /** 130 objects in about 800 kB, most of it the schemas of 43 CRDs. */
    private static Map<String, String> generated() {
        String schema = IntStream.range(0, 150)
                .mapToObj(i ->
                        "field%d: {type: string, description: %s}".formatted(i, "What this field is for. ".repeat(4)))
                .collect(joining(", ", "served: true, schema: {openAPIV3Schema: {properties: {", "}}}"));
        Platform stack = new Platform().profile("port: rotterdam-west");
        List<String> definitions = new ArrayList<>();
        List<String> objects = new ArrayList<>();
        for (int i = 0; i < 43; i++) {
            definitions.add(crd("Kite" + i, "v1").replace("served: true", schema));
            objects.addAll(
                    List.of(toy("Kite" + i, "dock/red"), withVariable("dock/web" + i, "PORT", "rotterdam-west")));
            if (i % 2 == 0) {
                stack.bindVariable("port", "web" + i, "PORT");
            }
        }
        return stack.render("crds", definitions.toArray(String[]::new))
                .render("app", objects.toArray(String[]::new))
                .files();
    }

    /** Copies of each applied component and its bindings, with API groups, namespaces and cluster-wide names of their own. */
    private static Map<String, String> multiplied(Map<String, String> stack) {
        ObjectNode manifest = (ObjectNode) SourceFile.of(Platform.MANIFEST, stack.get(Platform.MANIFEST))
                .document(Limits.AUTHORED)
                .tree();
        JsonNode original = manifest.deepCopy().get("spec");
        Map<String, String> files = new HashMap<>(stack);
        for (int copy = 1; copy < TIMES; copy++) {
            String prefix = "c" + copy + "-";
            for (JsonNode component : original.get("components")) {
                if (!component.path("plane").asString("").equals("hub")) {
                    String source = component.get("render").stringValue();
                    manifest.withArray("/spec/components")
                            .add(((ObjectNode) component.deepCopy())
                                    .put("name", prefix + component.get("name").stringValue())
                                    .put("render", prefix + source));
                    stack.forEach((path, content) -> {
                        if (path.equals(source) || (path.startsWith(source + "/") && path.endsWith(".yaml"))) {
                            files.put(prefix + path, renamed(SourceFile.of(path, content), prefix));
                        }
                    });
                }
            }
            original.get("bindings")
                    .forEachEntry((list, bindings) ->
                            bindings.forEach(binding -> manifest.withArray("/spec/bindings/" + list)
                                    .add(renamed((ObjectNode) binding.deepCopy(), prefix))));
        }
        files.put(Platform.MANIFEST, YamlWriter.write(manifest));
        return files;
    }

    private static String renamed(SourceFile file, String prefix) {
        return Manifests.write(Manifests.read(file, Dialect.KUBECTL, new Faults()).stream()
                .map(object -> {
                    ObjectNode content = (ObjectNode) object.content();
                    prefix(content.get("metadata"), object.namespace().isEmpty() ? "name" : "namespace", prefix);
                    if (object.kind().equals("CustomResourceDefinition")) {
                        prefix(content.get("spec"), "group", prefix);
                    }
                    return content.put("apiVersion", renamedType(object.apiVersion(), prefix));
                })
                .toList());
    }

    private static ObjectNode renamed(ObjectNode binding, String prefix) {
        prefix(binding, "component", prefix);
        if (binding.has("resourceType")) {
            String name = binding.get("resourceName").stringValue();
            binding.put("resourceType", renamedType(binding.get("resourceType").stringValue(), prefix))
                    .put("resourceName", name.startsWith("/") ? "/" + prefix + name.substring(1) : prefix + name);
        }
        return binding;
    }

    private static String renamedType(String type, String prefix) {
        String group = type.split("/", 2)[0];
        return group.equals("v1") || BuiltInKinds.isGroup(group) ? type : prefix + type;
    }

    private static void prefix(JsonNode holder, String field, String prefix) {
        ((ObjectNode) holder).put(field, prefix + holder.get(field).stringValue());
    }
}
