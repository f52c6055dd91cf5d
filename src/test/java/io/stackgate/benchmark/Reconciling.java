package io.stackgate.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.Client;
import io.stackgate.testing.Documents;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What the service itself spends on a Run. Units go one at a time, under leases, to a terraform that does nothing; the
 * time to start that three times for each Unit is counted as the service's.
 */
final class Reconciling {

    private static final int WARM_UP = 20;
    private static final int RUNS = 100;

    private Reconciling() {}

    static Map<String, String> files(int stacks) {
        Map<String, String> files = new HashMap<>(Documents.project());
        files.put(
                "gitopsctr.yaml",
                Documents.core("Project", "shop", "{effectLease: {store: {branch: {ref: gitopsctr/leases}}}}"));
        files.put(
                Workload.TEMPLATE,
                Documents.template(
                        "service",
                        "[{name: path, type: string}]",
                        "db: "
                                + Documents.unitTemplate(
                                        "Terraform",
                                        Documents.terraformSpec("{release: {fromParameter: {name: path}}}"))));
        for (int i = 0; i < stacks; i++) {
            files.put("deployment/stacks/" + Workload.name(i) + ".yaml", Workload.stack(i, "blue"));
            files.put(Workload.greenFile(i), Workload.stack(i, "green"));
        }
        return files;
    }

    static List<String> settings(String project) throws IOException {
        Path programs = Scratch.folder("programs");
        Path terraform = Files.writeString(programs.resolve("terraform"), """
                #!/bin/sh
                [ "$1" != output ] || echo '{"url": {"value": "x"}}'
                """);
        Files.setPosixFilePermissions(terraform, PosixFilePermissions.fromString("rwx------"));
        return Stream.of("drivers=Terraform", "parallelism=1", "variables.PATH=" + programs)
                .map(setting -> "--stackgate.projects." + project + ".environments.dev." + setting)
                .toList();
    }

    static void converge(Client project) {
        Writes.applyEverything(project);
        long start = System.nanoTime();
        assertThat(run(project).at("/progress/done")).isEqualTo(Integer.toString(Benchmark.STACKS));
        System.out.printf(
                Locale.ROOT,
                "%-58s mean   %8.1f ms   n=%d%n",
                "reconcile one Unit, in a converge of all",
                (System.nanoTime() - start) / 1e6 / Benchmark.STACKS,
                Benchmark.STACKS);

        Timings idle = new Timings("converge with nothing to do");
        for (int i = 0; i < WARM_UP + RUNS; i++) {
            idle.time(() -> run(project));
        }
        idle.report(WARM_UP);

        Writes.approve(
                project,
                project.post("environments/prod/promote?from=dev&" + Workload.everything())
                        .proposed());
        Timings promote = new Timings("promote one Stack when every Unit has a Receipt");
        for (int i = 0; i < WARM_UP + RUNS; i++) {
            project.post("environments/dev/apply", Workload.stack(i, "green")).committed();
            run(project);
            String file = Workload.greenFile(i);
            Writes.approve(
                    project,
                    promote.time(() -> project.post("environments/prod/promote?from=dev&file=" + file))
                            .proposed());
        }
        promote.report(WARM_UP);
    }

    private static Reply run(Client project) {
        Reply run = project.post("environments/dev/converge?wait=60");
        while (run.json().path("result").isNull()) {
            run = project.get("environments/dev/runs/" + run.at("/id") + "?wait=60");
        }
        assertThat(run.at("/result")).isEqualTo("clean");
        return run;
    }
}
