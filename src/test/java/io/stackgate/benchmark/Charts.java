package io.stackgate.benchmark;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.outside.process.Program;
import io.stackgate.testing.Client;
import io.stackgate.testing.Documents;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Scratch;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/** 100 Stacks of one chart with values of their own, beside the same calls of {@code helm} on all cores. */
final class Charts {
    private static final int STACKS = 100;
    private static final int ROUNDS = 7;
    private static final int WARM_UP = 2;

    private static final Map<String, String> CHART = Map.of(
            "Chart.yaml",
            "apiVersion: v2\nname: web\nversion: 1.0.0\n",
            "templates/web.yaml",
            Documents.deployment("NAME", "{{ .Values.path | base }}", 2)
                    .replace("NAME", "web-{{ .Values.path | dir | base }}"));

    private Charts() {}

    static Runnable prepare(Stage stage) {
        if (Program.find("helm").isEmpty()) {
            return () -> System.out.println("helm is not on PATH, so charts are not measured.");
        }
        Path calls = Scratch.file("calls", "");
        Path helm =
                Scratch.script("helm", "printf . >> '%s'\nexec '%s' \"$@\"".formatted(calls, Programs.require("helm")));
        stage.set("helm.executable", helm);
        Map<String, String> files = new HashMap<>(Documents.project());
        CHART.forEach((path, content) -> files.put("chart/" + path, content));
        Path bare = Scratch.folder("bare");
        CHART.forEach((path, content) -> Scratch.write(bare.resolve("chart/" + path), content));
        stage.project("helm", files);
        return () -> {
            Client project = stage.client("helm");
            Timings ours = new Timings("apply 100 Helm Stacks");
            Timings theirs = new Timings("100 bare helm calls on all cores");
            for (int round = 0; round < ROUNDS; round++) {
                String documents = documents("v" + round);
                ours.time(() -> project.post("environments/dev/apply?sourceRevision=main", documents))
                        .committed();
                theirs.time(() -> IntStream.range(0, STACKS)
                        .parallel()
                        .mapToObj(i -> render(helm, bare, i))
                        .toList());
            }
            Timings.note("%.2f times the bare calls", ours.report(WARM_UP) / theirs.report(WARM_UP));
            long before = calls.toFile().length();
            project.post(
                            "environments/dev/apply?sourceRevision=main",
                            documents("v" + (ROUNDS - 1)).replace(Workload.name(0) + "/v", Workload.name(0) + "/w"))
                    .committed();
            assertThat(calls.toFile().length() - before)
                    .as("calls when one of the 100 has changed")
                    .isOne();
        };
    }

    private static String documents(String release) {
        String spec =
                "{source: {path: chart}, materialize: {type: helm, releaseName: web, namespace: shop, values: {path: {fromParameter: {name: path}}}}, delivery: {mode: external}}";
        return Documents.template(
                        "service",
                        "[{name: path, type: string}]",
                        "web: " + Documents.unitTemplate("KubernetesManifests", spec))
                + IntStream.range(0, STACKS)
                        .mapToObj(i -> "---\n" + Workload.stack(i, release))
                        .collect(joining());
    }

    private static Programs.Run render(Path helm, Path folder, int index) {
        return Programs.run(
                        folder,
                        helm.toString(),
                        "template",
                        "--namespace=shop",
                        "--include-crds",
                        "--set=path=s" + index + "/v1",
                        "web",
                        "./chart")
                .succeeded();
    }
}
