package io.stackgate.benchmark;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.outside.process.Program;
import io.stackgate.testing.BareRepository;
import io.stackgate.testing.Client;
import io.stackgate.testing.Documents;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Scratch;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/** 100 overlays of one base, beside the same calls of {@code kustomize} on all cores. */
final class Overlays {
    private static final int STACKS = 100;
    private static final int ROUNDS = 11;
    private static final int WARM_UP = 6;
    private static final int SERVICES = 4;
    private static final String APPLY = "environments/dev/apply?sourceRevision=main";

    private static final Path CALLS = Scratch.file("calls", "");
    private static Path counting;

    private Overlays() {}

    static Runnable prepare(Stage stage) {
        if (Program.find("kustomize").isEmpty()) {
            return () -> System.out.println("kustomize is not on PATH, so overlays are not measured.");
        }
        Path calls = countedCalls(stage);
        Path kustomize = counting;
        Map<String, String> files = new HashMap<>(Documents.project());
        files.putAll(base(0));
        IntStream.range(0, STACKS).forEach(i -> files.put(overlay(i) + "/kustomization.yaml", kustomization(i, 2)));
        Path bare = Scratch.folder("bare");
        files.forEach((path, content) -> Scratch.write(bare.resolve(path), content));
        BareRepository remote = stage.project("kustomize", files);
        String documents = Documents.template(
                        "service",
                        "[{name: path, type: string}]",
                        "web: "
                                + Documents.unitTemplate(
                                        "KubernetesManifests",
                                        "{source: {path: {fromParameter: {name: path}}}, materialize: {type: kustomize}}"))
                + IntStream.range(0, STACKS)
                        .mapToObj(i -> "---\n" + Documents.stack(Workload.name(i), overlay(i)))
                        .collect(joining());
        return () -> {
            Client project = stage.client("kustomize");
            Timings ours = new Timings("apply 100 overlays whose base has changed");
            Timings theirs = new Timings("100 bare kustomize calls on all cores");
            for (int round = 1; round <= ROUNDS; round++) {
                remote.commit("main", base(round));
                ours.time(() -> project.post(APPLY, documents)).committed();
                theirs.time(() -> IntStream.range(0, STACKS)
                        .parallel()
                        .mapToObj(i -> Programs.run(bare, kustomize.toString(), "build", overlay(i))
                                .succeeded())
                        .toList());
            }
            Timings.note("%.2f times the bare calls", ours.report(WARM_UP) / theirs.report(WARM_UP));
            long before = calls.toFile().length();
            remote.commit("main", Map.of(overlay(0) + "/kustomization.yaml", kustomization(0, 3)));
            project.post(APPLY, documents).committed();
            assertThat(calls.toFile().length() - before)
                    .as("calls when one of the 100 has changed")
                    .isOne();
        };
    }

    /** Has the service call kustomize through a script, which adds a byte to the returned file each time. */
    static Path countedCalls(Stage stage) {
        if (counting == null) {
            counting = Scratch.script(
                    "kustomize", "printf . >> '%s'\nexec '%s' \"$@\"".formatted(CALLS, Programs.require("kustomize")));
            stage.set("kustomize.executable", counting);
        }
        return CALLS;
    }

    private static String overlay(int index) {
        return "overlays/" + Workload.name(index);
    }

    /** Deployments with their Services, and a generated ConfigMap. */
    private static Map<String, String> base(int release) {
        Map<String, String> files = new HashMap<>();
        IntStream.range(0, SERVICES)
                .forEach(i -> files.put(
                        "base/part" + i + ".yaml",
                        Documents.deployment("part" + i, "v" + release, 1)
                                + "---\napiVersion: v1\nkind: Service\nmetadata: {name: part%d}\nspec: {selector: {app: part%<d}, ports: [{port: 80}]}\n"
                                        .formatted(i)));
        files.put(
                "base/kustomization.yaml",
                "resources: "
                        + IntStream.range(0, SERVICES)
                                .mapToObj(i -> "part" + i + ".yaml")
                                .toList() + "\nconfigMapGenerator: [{name: settings, literals: [level=info]}]\n");
        return files;
    }

    private static String kustomization(int index, int replicas) {
        return """
                namespace: %s
                resources: [../../base]
                labels: [{pairs: {team: t%<s}}]
                patches:
                - patch: '{apiVersion: apps/v1, kind: Deployment, metadata: {name: part0}, spec: {replicas: %d}}'
                """.formatted(Workload.name(index), replicas);
    }
}
