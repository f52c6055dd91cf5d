package io.stackgate.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.Client;
import io.stackgate.testing.Documents;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Scratch;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/**
 * What the service itself spends on a Run. Units go one at a time, under leases, to a terraform that does nothing; the
 * time to start that three times for each Unit is counted as the service's.
 */
final class Reconciling {

    private static final int WARM_UP = 20;
    private static final int RUNS = 100;

    private Reconciling() {}

    private static Map<String, String> files(int stacks) {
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

    static Runnable prepare(Stage stage) {
        Path terraform = Scratch.script("terraform", "[ \"$1\" != output ] || echo '{\"url\": {\"value\": \"x\"}}'");
        Map.of("drivers", "Terraform", "parallelism", 1, "variables.PATH", terraform.getParent())
                .forEach((setting, value) -> stage.set("projects.reconcile.environments.dev." + setting, value));
        stage.set("projects.reconcile.trust-repository-code", true);
        return stage.on("reconcile", files(Benchmark.STACKS), Reconciling::converge);
    }

    private static void converge(Client project) {
        Writes.applyEverything(project);
        double all = Timings.once(
                "converge 1,000 Units",
                () -> assertThat(run(project).at("/progress/done")).isEqualTo(Integer.toString(Benchmark.STACKS)));
        Timings.note("%.1f ms for each", all / Benchmark.STACKS);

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
