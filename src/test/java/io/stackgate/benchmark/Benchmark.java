package io.stackgate.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.PackagedService;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Drives the packaged service over HTTP on loopback, against mirrored projects whose remotes are local repositories.
 * Run it with {@code mvn -Pbenchmark verify}, and some parts of it with {@code -Donly="<name> <name>"}.
 */
public final class Benchmark {
    static final int STACKS = 1000;

    private Benchmark() {}

    public static void main(String[] only) throws IOException {
        // Else the servers that stand in here would add 40 ms to each reply.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        Map<String, Function<Stage, Runnable>> parts = new LinkedHashMap<>();
        parts.put("apply", Sizes::prepare);
        parts.put("records", Records::prepare);
        parts.put("writers", Load::writers);
        parts.put("endurance", Load::endurance);

        parts.put("promote", stage -> stage.on("promote", Workload.files(STACKS), Writes::promoteAndLand));
        parts.put("pages", stage -> stage.on("pages", withWorkload(Map.of(Pages.CRD, Pages.largeCrd())), Pages::open));
        parts.put(
                "compositions",
                stage -> stage.on("compositions", withWorkload(Compositions.files()), Compositions::judge));
        parts.put("fleets", stage -> stage.on("fleets", withWorkload(FleetWork.files()), FleetWork::upAndStatus));
        parts.put("reconcile", Reconciling::prepare);
        parts.put("helm", Charts::prepare);
        parts.put("kustomize", Overlays::prepare);
        parts.put("apps", ManyApps::prepare);
        parts.put("cli", Commands::prepare);
        parts.put("network", NetworkHost::prepare);
        parts.put("audit", stage -> stage.on("audit", AuditPages.files(), AuditPages::read));
        parts.put("limits", unused -> Extremes::run);
        if (!parts.keySet().containsAll(List.of(only))) {
            throw new IllegalArgumentException("The parts are " + parts.keySet() + ".");
        }
        parts.keySet().removeIf(name -> only.length > 0 && !List.of(only).contains(name));

        Stage stage = new Stage();
        List<Runnable> work =
                parts.values().stream().map(part -> part.apply(stage)).toList();
        try (PackagedService service = stage.start()) {
            System.out.printf(
                    "%d cores, Java %s, a heap of %s%n",
                    Runtime.getRuntime().availableProcessors(), Runtime.version(), Stage.HEAP);
            work.forEach(Runnable::run);
            System.out.println("Heap in use at the end, after a full collection: " + stage.liveHeap());
            assertThat(service.log()).doesNotContain("OutOfMemoryError");
        }
    }

    private static Map<String, String> withWorkload(Map<String, String> more) {
        Map<String, String> files = Workload.files(STACKS);
        files.putAll(more);
        return files;
    }
}
