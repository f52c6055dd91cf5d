package io.stackgate.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.Client;
import io.stackgate.testing.Documents;
import io.stackgate.testing.ThreePlanes;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Fleets of sandbox clusters with 20 components each: as one stack, and as 20 apps. Each up starts from nothing. */
final class FleetWork {
    private static final int COMPONENTS = 20;
    private static final int WARM_UP = 2;

    private FleetWork() {}

    static Map<String, String> files() {
        Map<String, String> files = new HashMap<>();
        IntStream.range(0, COMPONENTS)
                .forEach(i -> files.put(
                        "components/part%d.yaml".formatted(i),
                        Documents.deployment("part" + i, "1.4", 2) + "---\n" + Documents.configMap("part" + i)));
        files.put(
                "stacks/wide.yaml",
                "apiVersion: helm-expt.confighub.com/v1alpha1\nkind: Stack\nmetadata: {name: wide}\nspec: {components: %s}\n"
                        .formatted(list(
                                COMPONENTS,
                                i -> "{name: part%1$d, order: %1$d, render: components/part%1$d.yaml}".formatted(i))));
        return files;
    }

    static void upAndStatus(Client project) {
        String stack = "[{stack: wide, clusters: ['*']}]";
        String apps = list(
                COMPONENTS, i -> "{app: part%1$d, authored: components/part%1$d.yaml, clusters: ['*']}".formatted(i));
        measure(project, "stack", stack, 10, WARM_UP, 5);
        measure(project, "apps", apps, 10, WARM_UP, 5);
        measure(project, "stack", stack, 100, 0, 3);
        measure(project, "apps", apps, 100, 0, 3);
    }

    private static void measure(Client project, String form, String placements, int clusters, int warmUp, int runs) {
        String size = "%d clusters, 20 components as %s".formatted(clusters, form);
        Timings up = new Timings("fleet up, " + size);
        Timings status = new Timings("fleet status, " + size);
        for (int run = 0; run < warmUp + runs; run++) {
            String name = form + clusters + "-" + run;
            String manifest =
                    ThreePlanes.fleet(name, list(clusters, i -> "{name: %s-%d}".formatted(name, i)), placements);
            up.time(() -> project.post("fleets/up", manifest)).committed();
            for (int i = 0; i < 20; i++) {
                assertThat(status.time(() -> project.get("fleets/status?name=" + name))
                                .ok()
                                .json()
                                .get("deployments"))
                        .hasSize(clusters * COMPONENTS);
            }
        }
        up.report(warmUp);
        status.report(20 * warmUp);
    }

    private static String list(int size, IntFunction<String> item) {
        return IntStream.range(0, size).mapToObj(item).toList().toString();
    }
}
